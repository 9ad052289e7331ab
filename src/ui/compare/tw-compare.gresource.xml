<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/twiddle/Twiddle/compare">
    <file>tw-baseline-row.ui</file>
    <file>tw-compare-controls.ui</file>
    <file>tw-compare-page.ui</file>
    <file>tw-compare-plot.ui</file>
    <file>tw-invitation.ui</file>
    <file>tw-kernel-panel.ui</file>
    <file>tw-recording-bar.ui</file>
    <file>tw-source-dialog.ui</file>
    <file>tw-timing-bars.ui</file>
  </gresource>
</gresources>
