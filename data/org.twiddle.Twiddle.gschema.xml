<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <schema id="org.twiddle.Twiddle" path="/org/twiddle/Twiddle/">
    <key name="settings-version" type="i">
      <default>1</default>
      <summary>Version of the stored settings</summary>
    </key>
    <key name="window-width" type="i">
      <range min="1" max="32767"/>
      <default>1240</default>
      <summary>Window width</summary>
    </key>
    <key name="window-height" type="i">
      <range min="1" max="32767"/>
      <default>820</default>
      <summary>Window height</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximised</summary>
    </key>
    <key name="recent-files" type="aay">
      <default>[]</default>
      <summary>Paths of recent files, the newest first</summary>
    </key>
    <key name="learn-progress" type="(uas)">
      <default>(1, [])</default>
      <summary>The version of this format, and the lessons’ parts whose exercise is solved</summary>
    </key>

    <!-- Each of these holds what the command-line option of the same name takes. -->
    <key name="size" type="s">
      <default>'4096'</default>
      <summary>Size N</summary>
    </key>
    <key name="algorithm" type="s">
      <default>'tuned'</default>
      <summary>Algorithm</summary>
    </key>
    <key name="backend" type="s">
      <default>'auto'</default>
      <summary>Backend</summary>
    </key>
    <key name="window" type="s">
      <default>'kaiser'</default>
      <summary>Window</summary>
    </key>
    <key name="beta" type="s">
      <default>'12'</default>
      <summary>Kaiser beta</summary>
    </key>
    <key name="overlap" type="s">
      <default>'75'</default>
      <summary>Overlap in percent</summary>
    </key>
    <key name="average" type="s">
      <default>'mean'</default>
      <summary>Average</summary>
    </key>
    <key name="scale" type="s">
      <default>'dbfs'</default>
      <summary>Scale</summary>
    </key>
    <key name="smoothing" type="s">
      <default>'none'</default>
      <summary>Smoothing</summary>
    </key>
    <key name="method" type="s">
      <default>'plain'</default>
      <summary>Spectrogram method</summary>
    </key>
    <key name="colours" type="s">
      <default>'ember'</default>
      <summary>Spectrogram colours</summary>
    </key>
    <key name="weighting" type="s">
      <default>'z'</default>
      <summary>Weighting</summary>
    </key>
    <key name="fraction" type="s">
      <default>'3'</default>
      <summary>Bands to an octave</summary>
    </key>
    <key name="calibration" type="s">
      <default>''</default>
      <summary>The level that a full-scale sine stands for</summary>
    </key>
    <key name="unit" type="s">
      <default>''</default>
      <summary>Unit of calibrated levels</summary>
    </key>
    <key name="microphone" type="ay">
      <default>b''</default>
      <summary>Path of the microphone’s file</summary>
    </key>
    <key name="frequency-axis" type="s">
      <default>'linear'</default>
      <summary>Frequency axis</summary>
    </key>
    <key name="min-level" type="s">
      <default>'auto'</default>
      <summary>Lowest level shown</summary>
    </key>
    <key name="max-level" type="s">
      <default>'auto'</default>
      <summary>Highest level shown</summary>
    </key>
  </schema>
</schemalist>
