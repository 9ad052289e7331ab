<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/twiddle/Twiddle/ladder">
    <file>1-direct-dft.cl</file>
    <file>1-direct-dft.cu</file>
    <file>2-radix2-launches.cl</file>
    <file>2-radix2-launches.cu</file>
    <file>3-radix2-shared.cl</file>
    <file>3-radix2-shared.cu</file>
    <file>4-radix4.cl</file>
    <file>4-radix4.cu</file>
    <file>5-stockham.cl</file>
    <file>5-stockham.cu</file>
  </gresource>
</gresources>
