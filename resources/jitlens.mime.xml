<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-jitlens-snapshot">
    <comment>jitlens snapshot</comment>
    <icon name="jitlens"/>
    <glob pattern="*.jitlens"/>
    <magic priority="50">
      <match type="string" offset="0" value="\x89JITLENS"/>
    </magic>
  </mime-type>
</mime-info>
