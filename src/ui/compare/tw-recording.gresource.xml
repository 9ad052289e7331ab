<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/twiddle/Twiddle/compare">
    <file compressed="true">h100.json</file>
  </gresource>
</gresources>
