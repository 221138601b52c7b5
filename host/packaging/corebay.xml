<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-spectrum-tap">
    <comment>ZX Spectrum tape</comment>
    <glob pattern="*.tap"/>
  </mime-type>
  <mime-type type="application/x-spectrum-tzx">
    <comment>ZX Spectrum tape</comment>
    <glob pattern="*.tzx"/>
    <magic><match type="string" offset="0" value="ZXTape!"/></magic>
  </mime-type>
  <mime-type type="application/x-spectrum-pzx">
    <comment>ZX Spectrum tape</comment>
    <glob pattern="*.pzx"/>
    <magic><match type="string" offset="0" value="PZXT"/></magic>
  </mime-type>
  <mime-type type="application/x-spectrum-z80">
    <comment>ZX Spectrum snapshot</comment>
    <glob pattern="*.z80"/>
  </mime-type>
  <mime-type type="application/x-spectrum-sna">
    <comment>ZX Spectrum snapshot</comment>
    <glob pattern="*.sna"/>
  </mime-type>
  <mime-type type="application/x-spectrum-szx">
    <comment>ZX Spectrum snapshot</comment>
    <glob pattern="*.szx"/>
    <magic><match type="string" offset="0" value="ZXST"/></magic>
  </mime-type>
  <mime-type type="application/x-spectrum-trd">
    <comment>TR-DOS disk</comment>
    <glob pattern="*.trd"/>
  </mime-type>
  <mime-type type="application/x-spectrum-scl">
    <comment>TR-DOS disk</comment>
    <glob pattern="*.scl"/>
    <magic><match type="string" offset="0" value="SINCLAIR"/></magic>
  </mime-type>
  <mime-type type="application/x-spectrum-rzx">
    <comment>ZX Spectrum recording</comment>
    <glob pattern="*.rzx"/>
    <magic><match type="string" offset="0" value="RZX!"/></magic>
  </mime-type>
  <mime-type type="application/x-atari-2600-rom">
    <comment>Atari VCS cartridge</comment>
    <glob pattern="*.a26"/>
  </mime-type>
  <mime-type type="application/x-chip8-rom">
    <comment>CHIP-8 program</comment>
    <glob pattern="*.ch8"/>
    <glob pattern="*.c8"/>
    <glob pattern="*.c8h"/>
    <glob pattern="*.sc8"/>
    <glob pattern="*.xo8"/>
  </mime-type>
</mime-info>
