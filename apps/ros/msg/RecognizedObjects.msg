# The answer to one cloud or depth image.

std_msgs/Header header      # The input's stamp, and its frame or the target_frame.
RecognizedObject[] objects  # Those that fit. Act only on one that is not ambiguous.
string reason               # If there is no object or no match: why, and what to try.
string error                # Why there is no answer; empty if there is one.
