/* The STM32F405, F407, F415 and F417. The key store, in sectors 6 and 7, is no part of the image. */
MEMORY {
  FLASH (rx) : ORIGIN = 0x08000000, LENGTH = 96K  /* The image's budget: a larger one does not link. */
  SRAM (rw)  : ORIGIN = 0x20000000, LENGTH = 128K
  CCM (rw)   : ORIGIN = 0x10000000, LENGTH = 64K
}

ENTRY(reset_handler)

ccm_start = ORIGIN(CCM);
ccm_end = ccm_start + LENGTH(CCM);
sram_start = ORIGIN(SRAM);
sram_end = sram_start + LENGTH(SRAM);

SECTIONS {
  .text : {
    KEEP(*(.vectors))
    *(.text .text.* .rodata .rodata.*)
    . = ALIGN(4);
  } > FLASH

  /* The stack comes first, so that an overflow leaves the memory and faults. */
  .stack (NOLOAD) : {
    . += 56K;
    stack_top = .;
  } > CCM

  .data : {
    data_start = .;
    *(.data .data.*)
    . = ALIGN(4);
    data_end = .;
  } > CCM AT > FLASH
  data_image = LOADADDR(.data);

  .bss (NOLOAD) : { *(.bss .bss.* COMMON) } > CCM
  .scratch (NOLOAD) : { *(.scratch) } > SRAM

  .init_array : { KEEP(*(.init_array*)) } > FLASH
  ASSERT(SIZEOF(.init_array) == 0, "start-up runs no constructors")

  /DISCARD/ : { *(.ARM.exidx* .ARM.extab*) }
}
