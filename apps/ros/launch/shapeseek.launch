<!-- ROS 1: roslaunch shapeseek shapeseek.launch database:=/data/parts.db points:=/camera/points -->
<launch>
  <arg name="database" doc="The absolute path of the database"/>
  <arg name="mode" default="detect" doc="detect, or identify for one cut-out object"/>
  <arg name="points" default="points" doc="A topic of PointCloud2"/>
  <arg name="depth" default="depth" doc="Or a topic of depth images"/>
  <arg name="camera_info" default="camera_info" doc="The CameraInfo of those images"/>
  <arg name="color" default="color" doc="A topic of colour images that are registered to those"/>
  <arg name="rectified" default="true" doc="Whether they are free of lens distortion"/>
  <arg name="threads" default="0" doc="The most that one input uses; 0 for all"/>
  <arg name="min_probability" default="0" doc="The least of a published object; 0 for the defaults"/>
  <arg name="order" default="probability" doc="Or pick, for a free, topmost object first"/>
  <arg name="track" default="true" doc="Whether objects are followed from frame to frame"/>
  <arg name="target_frame" default="" doc="A fixed TF frame for the poses"/>

  <node pkg="shapeseek" type="shapeseek_node" name="shapeseek" output="screen">
    <param name="database" type="str" value="$(arg database)"/>
    <param name="mode" type="str" value="$(arg mode)"/>
    <param name="rectified" type="bool" value="$(arg rectified)"/>
    <param name="threads" type="int" value="$(arg threads)"/>
    <param name="min_probability" type="double" value="$(arg min_probability)"/>
    <param name="order" value="$(arg order)"/>
    <param name="track" type="bool" value="$(arg track)"/>
    <param name="target_frame" type="str" value="$(arg target_frame)"/>
    <remap from="color" to="$(arg color)"/>
    <remap from="points" to="$(arg points)"/>
    <remap from="depth" to="$(arg depth)"/>
    <remap from="camera_info" to="$(arg camera_info)"/>
  </node>
</launch>
