<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/twiddle/Twiddle">
    <file>kernels/block.cl</file>
    <file>kernels/bluestein.cl</file>
    <file>kernels/butterfly.cl</file>
    <file>kernels/combine.cl</file>
    <file>kernels/complex.cl</file>
    <file>kernels/cufft.cl</file>
    <file>kernels/dft.cl</file>
    <file>kernels/folded-power.cl</file>
    <file>kernels/limits.cl</file>
    <file>kernels/pairs.cl</file>
    <file>kernels/portable.cl</file>
    <file>kernels/power.cl</file>
    <file>kernels/radix2.cl</file>
    <file>kernels/radix4.cl</file>
    <file>kernels/resident.cl</file>
    <file>kernels/tuned-pass.cl</file>
    <file>kernels/tuned-power.cl</file>
    <file>kernels/window.cl</file>
  </gresource>
</gresources>
