<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>jitlens.desktop</id>
  <!-- The format requires a licence for this file. It says nothing about the program's. -->
  <metadata_license>CC0-1.0</metadata_license>
  <name>jitlens</name>
  <summary>See what a JVM compiled, inlined and threw away</summary>
  <description>
    <p>
      jitlens opens what the compilers and runtimes of a JVM log: HotSpot, Graal, Flight Recorder, SystemDS and G1.
      It shows each method's compilations, how their graphs grew, what was inlined, what was compiled again, and what
      changed between runs. Source, bytecode and machine code stand side by side, with the compiler's decisions on them.
    </p>
  </description>
  <launchable type="desktop-id">jitlens.desktop</launchable>
  <provides>
    <binary>jitlens</binary>
    <mediatype>application/x-jitlens-snapshot</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
