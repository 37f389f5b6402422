// TinyUSB's configuration: a device stack with no operating system, and none of its own classes.
#pragma once

#define CFG_TUSB_MCU OPT_MCU_STM32F4
#define CFG_TUSB_OS OPT_OS_NONE
#define CFG_TUD_ENABLED 1
