<!-- ROS 2: ros2 launch shapeseek shapeseek.launch.xml database:=/data/parts.db points:=/camera/points -->
<launch>
  <arg name="database" description="The path of the database"/>
  <arg name="mode" default="detect" description="detect, or identify for one cut-out object"/>
  <arg name="points" default="points" description="A topic of PointCloud2"/>
  <arg name="depth" default="depth" description="Or a topic of depth images"/>
  <arg name="camera_info" default="camera_info" description="The CameraInfo of those images"/>
  <arg name="color" default="color" description="A topic of colour images that are registered to those"/>
  <arg name="rectified" default="true" description="Whether they are free of lens distortion"/>
  <arg name="threads" default="0" description="The most that one input uses; 0 for all"/>
  <arg name="min_probability" default="0.0" description="The least of a published object; 0 for the defaults"/>
  <arg name="order" default="probability" description="Or pick, for a free, topmost object first"/>
  <arg name="track" default="true" description="Whether objects are followed from frame to frame"/>
  <arg name="target_frame" default="" description="A fixed TF frame for the poses"/>

  <node pkg="shapeseek" exec="shapeseek_node" name="shapeseek" output="screen">
    <param name="database" type="str" value="$(var database)"/>
    <param name="mode" type="str" value="$(var mode)"/>
    <param name="rectified" type="bool" value="$(var rectified)"/>
    <param name="threads" type="int" value="$(var threads)"/>
    <param name="min_probability" type="float" value="$(var min_probability)"/>
    <param name="order" value="$(var order)"/>
    <param name="track" type="bool" value="$(var track)"/>
    <param name="target_frame" type="str" value="$(var target_frame)"/>
    <remap from="color" to="$(var color)"/>
    <remap from="points" to="$(var points)"/>
    <remap from="depth" to="$(var depth)"/>
    <remap from="camera_info" to="$(var camera_info)"/>
  </node>
</launch>
