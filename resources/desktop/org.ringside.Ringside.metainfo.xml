<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.ringside.Ringside</id>
  <name>Ringside</name>
  <summary>Measure and explore multi-GPU training and serving</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-only</project_license>
  <description>
    <p>Ringside runs all-reduce sweeps, opens benchmark results, comm logs and profiler traces, and draws them as figures to explore and export.</p>
  </description>
  <launchable type="desktop-id">org.ringside.Ringside.desktop</launchable>
  <provides>
    <binary>ringside</binary>
    <mediatype>application/x-ringside-workspace</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
