<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-blockout">
    <comment>Blockwright scene</comment>
    <sub-class-of type="text/plain"/>
    <icon name="blockwright"/>
    <glob pattern="*.blockout"/>
  </mime-type>
</mime-info>
