#!/bin/busybox sh
# shellcheck shell=dash
# The first and only program of the computer in test_linux.py. It has the board, and a USB-UART adapter of someone else's.
/bin/busybox --install -s /bin
export PATH=/bin HOME=/tmp
mount -t proc proc /proc
mount -t sysfs sys /sys
mount -t devtmpfs dev /dev
trap 'poweroff -f' EXIT
set -eux
for module in /modules/*; do insmod "$module"; done
until [ -e /dev/ttyACM0 ] && [ -e /dev/ttyUSB0 ]; do sleep 0.1; done
cd /tmp

mdpc board list
mdpc keygen -f --device auto -o card
head -c 100000 /dev/urandom >data
mdpc encrypt -r card.pub -o data.mdpc data
mdpc decrypt --device /dev/ttyACM0 -o opened data.mdpc
cmp data opened

udevadm test /sys/class/tty/ttyACM0 >board.udev 2>&1
udevadm test /sys/class/tty/ttyUSB0 >adapter.udev 2>&1
grep 'TAGS=.*uaccess' board.udev
grep ID_MM_DEVICE_IGNORE=1 board.udev
grep DEVNAME=/dev/ttyUSB0 adapter.udev
grep -e uaccess -e ID_MM_ adapter.udev && exit

# The kernel lets go of the board, and takes it again.
device=$(realpath /sys/class/tty/ttyACM0/device/..)
echo 0 >"$device/authorized"
mdpc board list 2>message && exit
grep 'wired to /dev/ttyUSB0 (QEMU USB SERIAL)' message
echo 1 >"$device/authorized"
mdpc board selftest

echo all went "well"
