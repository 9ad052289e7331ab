<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/twiddle/Twiddle">
    <file>style.css</file>
    <file>analyse/tw-analyse-page.ui</file>
    <file>analyse/tw-frequency-pane.ui</file>
    <file>analyse/tw-calibration-dialog.ui</file>
    <file>analyse/tw-layer-bar.ui</file>
    <file>analyse/tw-notices.ui</file>
    <file>analyse/tw-readings.ui</file>
    <file>analyse/tw-reference-bar.ui</file>
    <file>analyse/tw-sidebar.ui</file>
    <file>analyse/tw-status-bar.ui</file>
    <file>analyse/tw-transport.ui</file>
    <file>analyse/tw-welcome.ui</file>
    <file>analyse/tw-window-controls.ui</file>
    <file>tw-guide.ui</file>
    <file>user-guide.md</file>
    <file>pictures/box.png</file>
    <file>pictures/distortion.png</file>
    <file>pictures/overlay.png</file>
    <file>pictures/response.png</file>
    <file>tw-main-window.ui</file>
    <file>learn/tw-course-bar.ui</file>
    <file>learn/tw-exercise-card.ui</file>
    <file>learn/tw-idea-card.ui</file>
    <file>learn/tw-learn-page.ui</file>
    <file>learn/tw-lesson-row.ui</file>
    <file>learn/tw-lesson-title.ui</file>
    <file>learn/tw-signal-panel.ui</file>
    <file>live/tw-live-bar.ui</file>
    <file>live/tw-signal-button.ui</file>
    <file>widgets/tw-figure-dialog.ui</file>
  </gresource>
  <gresource prefix="/org/twiddle/Twiddle/icons/scalable/actions">
    <file alias="tw-analyse-symbolic.svg">icons/tw-analyse-symbolic.svg</file>
    <file alias="tw-compare-symbolic.svg">icons/tw-compare-symbolic.svg</file>
    <file alias="tw-learn-symbolic.svg">icons/tw-learn-symbolic.svg</file>
    <file alias="tw-sidebar-symbolic.svg">icons/tw-sidebar-symbolic.svg</file>
    <file alias="tw-sharpen-symbolic.svg">icons/tw-sharpen-symbolic.svg</file>
    <file alias="tw-fill-symbolic.svg">icons/tw-fill-symbolic.svg</file>
    <file alias="tw-options-symbolic.svg">icons/tw-options-symbolic.svg</file>
    <file alias="tw-zoom-out-symbolic.svg">icons/tw-zoom-out-symbolic.svg</file>
    <file alias="tw-zoom-selection-symbolic.svg">icons/tw-zoom-selection-symbolic.svg</file>
  </gresource>
  <gresource prefix="/org/twiddle/Twiddle/icons/scalable/apps">
    <file>org.twiddle.Twiddle.svg</file>
  </gresource>
</gresources>
