<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/twiddle/Twiddle/compare">
    <file compressed="true">h100/batch-counts.json</file>
    <file compressed="true">h100/batch-sizes-awkward.json</file>
    <file compressed="true">h100/batch-sizes.json</file>
    <file compressed="true">h100/ladder.json</file>
    <file compressed="true">h100/redraw-sizes.json</file>
    <file compressed="true">h100/spectrum-counts.json</file>
    <file compressed="true">h100/spectrum-sizes.json</file>
    <file compressed="true">h100/transform-sizes.json</file>
  </gresource>
</gresources>
