<?xml version="1.0"?>
<package format="3">
  <name>shapeseek</name>
  <version>0.1.0</version>
  <description>Finds the complete 3D model, and its pose, from a partial range scan.</description>
  <!-- The format requires an address. The project has none, so this one is reserved and goes nowhere. -->
  <maintainer email="authors@shapeseek.invalid">the shapeseek authors</maintainer>
  <license file="LICENSE">BSD-3-Clause</license>

  <buildtool_depend>cmake</buildtool_depend>
  <buildtool_depend>pkg-config</buildtool_depend>

  <!-- The keys that rosdep knows. scripts/install-packages installs the other libraries too. -->
  <depend>assimp</depend>
  <depend>eigen</depend>
  <depend>fmt</depend>
  <depend>libpcl-all-dev</depend>
  <depend>libpng-dev</depend>
  <depend>libsqlite3-dev</depend>
  <depend>libzstd-dev</depend>
  <depend>nlohmann-json-dev</depend>
  <depend>tbb</depend>
  <depend>yaml-cpp</depend>

  <test_depend>gtest</test_depend>

  <export>
    <build_type>cmake</build_type>
  </export>
</package>
