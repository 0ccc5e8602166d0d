# A stored model, placed in the frame of its list.

string model
uint64 id                # Stays with the object from frame to frame. 0 if it is not tracked.
string[] metadata        # As stored with the model: "key=value".
float64 score            # From 0 to 1: how well the model accounts for its points.
float64 probability      # That this is the right model in a right pose.
geometry_msgs/Pose pose  # Takes the points of the model's file, times scale, to that frame.
float64 scale            # 1, unless the model's unit is not the metre.
bool ambiguous           # No match: other models or poses fit too, or the part differs from its model.
string[] rivals          # Those models. None if only too little was seen.
uint32[] indices         # Of the input's points or pixels, row by row. Empty for a cut-out.

# Of an object in a scene. For a cut-out they are zero or empty.
float64 visible          # The share of its silhouette that is in the frame, and that nothing hides.
uint32[] covered_by      # The objects that lie on it, by their positions in the list.
float64[36] covariance   # Of the pose, as in geometry_msgs/PoseWithCovariance.

float64 explained        # The share of the points that lie on the model.
float64 residual         # Their typical distance from it, in metres.
float64 noise            # The distance that the sensor's noise would cause.
float64 seen             # The share of the model's outer surface that the points cover.
float64 violated         # The share of the view in which the sensor saw through the model.
