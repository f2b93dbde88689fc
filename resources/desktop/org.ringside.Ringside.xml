<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-ringside-workspace">
    <comment>Ringside workspace</comment>
    <sub-class-of type="application/json"/>
    <glob pattern="*.ringside"/>
  </mime-type>
</mime-info>
