// The STM32F4's clocks and supply, after RM0090: RCC, the voltage detector, and TIM11 as it times the crystal. Renode's
// own RCC accepts anything. These log an error for what a chip would ignore, or would not survive.
using System;
using System.Collections.Generic;
using Antmicro.Renode.Core;
using Antmicro.Renode.Logging;
using Antmicro.Renode.Peripherals.Bus;
using Antmicro.Renode.Peripherals.IRQControllers;

namespace Antmicro.Renode.Peripherals.Miscellaneous
{
    public class F4Supply : IDoubleWordPeripheral, IKnownSize
    {
        public long Size => 0x400;
        public GPIO Detector { get; } = new GPIO();

        public bool Low
        {
            get => low;
            set { low = value; Detector.Set(low && IsWatching); }
        }

        // On, and set to 2.7 V or more.
        public bool IsWatching => (control & 0x10) != 0 && (control >> 5 & 7) >= 4;

        public void Reset() => WriteDoubleWord(0, 0x4000);
        public uint ReadDoubleWord(long offset) => offset == 0 ? control : Detector.IsSet ? 4u : 0u;

        public void WriteDoubleWord(long offset, uint value)
        {
            control = offset == 0 ? value : control;
            Low = low;
        }

        private uint control = 0x4000;
        private bool low;
    }

    public class F4Clocks : IDoubleWordPeripheral, IKnownSize
    {
        public F4Clocks(IMachine machine, F4Supply supply, NVIC nvic)
        {
            this.machine = machine;
            this.supply = supply;
            this.nvic = nvic;
            Reset();
        }

        public long Size => 0x400;

        // The board. A crystal of 0 Hz is none.
        public int CrystalHertz { get; set; }
        public int InternalHertz { get; set; } = 16000000;

        // What the firmware has made of it.
        public bool CrystalRuns => Has(Control, HseOn) && CrystalHertz != 0;
        public bool PllUsesCrystal => Has(Pll, 1 << 22);
        public int CoreHertz => OnPll ? (int)(VcoHertz / (2 + 2 * Field(Pll, 16, 2))) : InternalHertz;
        public int UsbHertz => PllRuns ? (int)(VcoHertz / Field(Pll, 24, 4)) : 0;
        public double RtcHertz => CrystalRuns && Field(Config, 16, 5) > 1 ? (double)CrystalHertz / Field(Config, 16, 5) : 0;
        public bool OtgIsClocked => Has(0x34, 1 << 7);
        public bool PortAIsClocked => Has(0x30, 1);
        public bool Tim11IsClocked => Has(0x44, 1 << 18);
        public int Resets { get; private set; }

        public event Action OtgWasReset;

        public void BreakCrystal()
        {
            CrystalHertz = 0;
            if(Has(Control, ClockSecurityOn))
            {
                registers[Control] = HsiOn;
                registers[Config] &= ~3u;
                nvic.SetPendingIRQ(2); // The NMI.
            }
        }

        public void Reset()
        {
            registers = new Dictionary<long, uint> { { Control, HsiOn }, { Pll, 0x24003010 } };
            Resets++;
        }

        public uint ReadDoubleWord(long offset)
        {
            switch(offset)
            {
            case Control: return Get(Control) | 2 | (CrystalRuns ? HseOn << 1 : 0) | (PllRuns ? PllOn << 1 : 0);
            case Config: return Get(Config) | (Get(Config) & 3) << 2;
            default: return Get(offset);
            }
        }

        public void WriteDoubleWord(long offset, uint value)
        {
            if(offset == Pll && Has(Control, PllOn))
            {
                Complain("the PLL was set up while it ran");
                return;
            }
            if(offset == Control && OnPll && (Get(Control) & ~value & (PllOn | HseOn)) != 0)
            {
                Complain("the core's own clock was stopped");
                return;
            }
            var wasOnPll = OnPll;
            registers[offset] = offset == Control ? value & ~(HsiOn << 1 | HseOn << 1 | PllOn << 1)
                : offset == Config ? value & ~0xCu : value;
            if(offset == 0x14 && (value & 1 << 7) != 0) { OtgWasReset?.Invoke(); }
            if(offset == 0x20 && (value & 1 << 28) != 0) { supply.Reset(); }
            if(offset == Config && OnPll) { CheckFullSpeed(wasOnPll); }
        }

        private void CheckFullSpeed(bool wasOnPll)
        {
            // The internal oscillator may be a few percent off.
            if(!PllRuns || PllInputHertz < 0.95e6 || PllInputHertz > 2.1e6 || VcoHertz > 432e6 || CoreHertz > 175e6)
            {
                Complain($"the PLL makes {CoreHertz} Hz of {PllInputHertz} Hz");
            }
            if(Field(Config, 10, 3) < 5 || Field(Config, 13, 3) < 4) { Complain("a peripheral bus is too fast"); }
            if((machine.SystemBus.ReadDoubleWord(0x40023C00) & 7) < 5) { Complain("the flash has too few wait states"); }
            if(!wasOnPll && (!supply.IsWatching || supply.Low)) { Complain("full speed came before a good supply"); }
        }

        private bool OnPll => (Get(Config) & 3) == 2;
        private bool PllRuns => Has(Control, PllOn) && (!PllUsesCrystal || CrystalRuns);
        private double PllInputHertz => (double)(PllUsesCrystal ? CrystalHertz : InternalHertz) / Field(Pll, 0, 6);
        private double VcoHertz => PllInputHertz * Field(Pll, 6, 9);

        private uint Get(long offset) => registers.TryGetValue(offset, out var value) ? value : 0;
        private bool Has(long offset, uint bits) => (Get(offset) & bits) != 0;
        private int Field(long offset, int first, int width) => (int)(Get(offset) >> first) & ((1 << width) - 1);
        private void Complain(string what) => this.Log(LogLevel.Error, what);

        private const long Control = 0, Pll = 4, Config = 8;
        private const uint HsiOn = 1, HseOn = 1 << 16, ClockSecurityOn = 1 << 19, PllOn = 1 << 24;

        private readonly IMachine machine;
        private readonly F4Supply supply;
        private readonly NVIC nvic;
        private Dictionary<long, uint> registers;
    }

    // It keeps no time: the next capture is ready as soon as the last one has been read.
    public class F4Tim11 : IDoubleWordPeripheral, IKnownSize
    {
        public F4Tim11(F4Clocks clocks)
        {
            this.clocks = clocks;
            Reset();
        }

        public long Size => 0x400;

        public void Reset()
        {
            Array.Clear(registers, 0, registers.Length);
            count = 65000; // So that it wraps around.
        }

        public uint ReadDoubleWord(long offset)
        {
            if(offset == Status) { return IsCapturing ? 2u : 0u; }
            if(offset != Capture) { return registers[offset / 4]; }
            var edges = 1 << (int)(registers[Mode / 4] >> 2 & 3);
            count += IsCapturing ? edges * clocks.CoreHertz / clocks.RtcHertz / (registers[Prescaler / 4] + 1) : 0;
            return (uint)count % (registers[Reload / 4] + 1);
        }

        public void WriteDoubleWord(long offset, uint value)
        {
            if(clocks.Tim11IsClocked) { registers[offset / 4] = value; }
        }

        private bool IsCapturing => clocks.Tim11IsClocked && clocks.RtcHertz != 0 && (registers[0] & 1) != 0
            && (registers[Mode / 4] & 3) == 1 && (registers[Enable / 4] & 1) != 0 && registers[Option / 4] == 2;

        private const long Status = 0x10, Mode = 0x18, Enable = 0x20, Prescaler = 0x28, Reload = 0x2C, Capture = 0x34,
            Option = 0x50;

        private readonly F4Clocks clocks;
        private readonly uint[] registers = new uint[0x100];
        private double count;
    }
}
