<?xml version="1.0"?>
<!DOCTYPE robot [<!ENTITY up "0 0 1">]>
<!-- One of each thing that the importer reads. -->
<robot name="crane">
  <material name="steel"><color rgba="0.5 0.5 0.6 1"/></material>
  <link name="base">
    <visual><geometry><box size="1 1 0.2"/></geometry><material name="steel"/></visual>
    <visual><geometry><mesh filename="package://crane/foot.stl" scale="2 2 2"/></geometry></visual>
  </link>
  <link name="mast">
    <visual>
      <origin xyz="&up;" rpy="0 0 0.5"/>
      <geometry><cylinder radius="0.1" length="2"/></geometry>
      <material name="red"><color rgba="1 0 0 0.5"/><texture filename="rust.png"/></material>
    </visual>
  </link>
  <link name="jib"><visual><geometry><capsule radius="0.1" length="1"/></geometry></visual></link>
  <link name="weight {}"><visual><geometry><sphere radius="0.3"/></geometry></visual></link>
  <link name="hook"/>
  <joint name="slew" type="continuous">
    <parent link="base"/><child link="mast"/><axis xyz="&up;"/>
  </joint>
  <joint name="1-luff" type="revolute">
    <parent link="mast"/><child link="jib"/><origin xyz="0 0 2"/><limit lower="0.2" upper="1.4"/>
  </joint>
  <joint name="x" type="prismatic">
    <parent link="mast"/><child link="weight {}"/><axis xyz="0 1 1"/><limit lower="-1" upper="1"/>
    <mimic joint="1-luff" multiplier="-0.5" offset="0.1"/>
  </joint>
  <joint name="grúa" type="fixed"><parent link="jib"/><child link="hook"/></joint>
</robot>
