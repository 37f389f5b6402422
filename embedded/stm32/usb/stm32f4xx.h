// Stands in for ST's header of this name, with the little that TinyUSB uses of it. Only TinyUSB's C files read it.
#pragma once

#include <stdint.h>

#define USB_OTG_FS_PERIPH_BASE 0x50000000UL
#define USB_OTG_FS_MAX_IN_ENDPOINTS 4
#define USB_OTG_FS_TOTAL_FIFO_SIZE 1280
#define SystemCoreClock 168000000UL
#define __NOP() __asm__ volatile("nop")

typedef enum { OTG_FS_IRQn = 67 } IRQn_Type;

// TinyUSB masks its interrupt to guard its task against its handler. Here the handler runs that task, so there is
// nothing to guard, and usb.cpp enables the interrupt.
#define NVIC_EnableIRQ(interrupt) ((void)(interrupt))
#define NVIC_DisableIRQ(interrupt) ((void)(interrupt))
