// The STM32F4's OTG_FS core as a full-speed device, after RM0090. Renode has no model of it. It logs an error for a
// wrong clock, wrong pins, or misuse of its FIFOs. It has no frames, no timing and no errors on the wire.
//
// A host reaches it on a Unix socket, one transaction at a time: see usb_host.py.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Net.Sockets;
using System.Threading;
using Antmicro.Renode.Core;
using Antmicro.Renode.Logging;
using Antmicro.Renode.Peripherals.Bus;

namespace Antmicro.Renode.Peripherals.Miscellaneous
{
    public class OtgFs : IDoubleWordPeripheral, IKnownSize
    {
        public OtgFs(IMachine machine, F4Clocks clocks)
        {
            this.machine = machine;
            this.clocks = clocks;
            clocks.OtgWasReset += Reset;
            Reset();
        }

        public long Size => 0x40000;
        public GPIO IRQ { get; } = new GPIO();

        // The FIFOs are rings in this memory, which keeps old packets, also through a reset.
        public void SaveFifos(string path) => File.WriteAllBytes(path, memory.SelectMany(BitConverter.GetBytes).ToArray());

        public void Reset()
        {
            ins = Enumerable.Range(0, Endpoints).Select(_ => new Endpoint()).ToArray();
            outs = Enumerable.Range(0, Endpoints).Select(_ => new Endpoint()).ToArray();
            ins[0].Control = outs[0].Control = Active;
            registers = new Dictionary<long, uint>
            {
                { UsbConfig, 0x1440 }, { ReceiveSize, 0x200 }, { TransmitSize0, 0x200 }, { DeviceConfig, 0x02200000 },
                // The core's identity.
                { 0x3C, 0x1200 }, { 0x40, 0x4F54281A }, { 0x48, 0x229DCD20 }, { 0x4C, 0x020001E8 }, { 0x50, 0x0FF08030 },
            };
            received = new Fifo();
            events = 0;
            address = unreadWords = 0;
            setupIsOpen = isSuspended = false;
            Update();
        }

        // The processor's side.

        public uint ReadDoubleWord(long offset)
        {
            if(!clocks.OtgIsClocked) { return Complain("it was read without its clock"); }
            var value = offset >= FirstFifo ? PopData() : IsEndpoint(offset) ? ReadEndpoint(offset) : ReadGlobal(offset);
            Update();
            return value;
        }

        public void WriteDoubleWord(long offset, uint value)
        {
            if(!clocks.OtgIsClocked) { Complain("it was written without its clock"); }
            else if(offset >= FifoMemory) { WriteMemory((int)(offset - FifoMemory) / 4, value); }
            else if(offset >= FirstFifo) { PushData((int)(offset / FirstFifo - 1), value); }
            else if(IsEndpoint(offset)) { WriteEndpoint(offset, value); }
            else { WriteGlobal(offset, value); }
            Update();
        }

        private uint ReadGlobal(long offset)
        {
            switch(offset)
            {
            case ResetControl: return 1u << 31; // Idle, and every flush is over.
            case Interrupts: return PendingInterrupts();
            case PopStatus: return PopEntry();
            case DeviceStatus: return 3 << 1 | (isSuspended ? 1u : 0u);
            case EndpointInterrupts: return PendingEndpoints();
            default: return Get(offset);
            }
        }

        private void WriteGlobal(long offset, uint value)
        {
            switch(offset)
            {
            case OtgInterrupts: break;
            case Interrupts: events &= ~value; break;
            case ResetControl:
                if((value & 0x11) != 0) { received = new Fifo(); unreadWords = 0; }
                for(var n = 0; n < Endpoints; n++)
                {
                    var which = value >> 6 & 31;
                    if((value & 1) != 0 || (value & 0x20) != 0 && (which == 16 || which == n)) { ins[n].Fifo = new Fifo(); }
                }
                break;
            case DeviceControl:
                if((value & 0x781) != 0) { Complain("global NAKs and remote wake-up are not modelled"); }
                registers[offset] = value;
                break;
            default: registers[offset] = value; break;
            }
        }

        private static bool IsEndpoint(long offset) => offset >= FirstIn && offset < FirstOut + 0x200;
        private static int NumberAt(long offset) => (int)((offset - FirstIn) & 0x1FF) / 32;

        private uint ReadEndpoint(long offset)
        {
            var n = NumberAt(offset);
            if(n >= Endpoints) { return Complain("there is no such endpoint"); }
            var endpoint = (offset < FirstOut ? ins : outs)[n];
            switch(offset % 32)
            {
            case 0: return endpoint.Control | (n > 0 ? (uint)endpoint.Toggle << 16 : 0);
            case 8: return offset < FirstOut ? InInterrupts(n) : endpoint.Interrupts;
            case 16: return endpoint.Transfer;
            case 24: return (uint)(Depth(n) - endpoint.Fifo.Count);
            default: return Complain("there is no such register");
            }
        }

        private void WriteEndpoint(long offset, uint value)
        {
            var n = NumberAt(offset);
            if(n >= Endpoints) { Complain("there is no such endpoint"); return; }
            var isIn = offset < FirstOut;
            var endpoint = (isIn ? ins : outs)[n];
            switch(offset % 32)
            {
            case 0:
                var before = endpoint.Control;
                endpoint.Control = before & (Enabled | Nak | (n == 0 ? Active | Stall : 0)) | value & (Enabled | 0x03EC87FF);
                if((value & ClearNak) != 0) { endpoint.Control &= ~Nak; }
                if((value & SetNak) != 0) { endpoint.Control |= Nak; endpoint.Interrupts |= isIn ? NakIsEffective : 0; }
                if((value & SetToggle) != 0 && n > 0) { endpoint.Toggle = (int)(value >> 29 & 1); }
                if((value & Disable) != 0 && (before & Enabled) != 0 && (isIn || n > 0))
                {
                    endpoint.Control &= ~Enabled;
                    endpoint.Interrupts |= WasDisabled;
                }
                break;
            case 8: endpoint.Interrupts &= ~value; break;
            case 16:
                endpoint.Transfer = n > 0 ? value : value & (isIn ? 0x18007Fu : 0x6008007Fu);
                endpoint.Unsent = (int)(endpoint.Transfer & ByteCount);
                break;
            default: Complain("there is no such register"); break;
            }
        }

        private uint PopEntry()
        {
            if(received.Count == 0 || unreadWords > 0) { return Complain("no packet was next in the receive FIFO"); }
            var entry = received.Pop(memory, 0, ReceiveDepth);
            unreadWords = (int)((entry >> 4 & 0x7FF) + 3) / 4;
            var kind = entry >> 17 & 15;
            if(kind == OutDone || kind == SetupDone)
            {
                outs[entry & 3].Interrupts |= kind == OutDone ? TransferDone : SetupIsIn;
                outs[entry & 3].Control &= ~Enabled;
            }
            return entry;
        }

        private uint PopData()
        {
            if(unreadWords == 0) { return Complain("it was read past the end of a packet"); }
            unreadWords--;
            return received.Pop(memory, 0, ReceiveDepth);
        }

        private void PushData(int n, uint word)
        {
            var endpoint = ins[n];
            bool Overlaps(int m) => m != n && (ins[m].Control & Active) != 0
                && Start(m) < Start(n) + Depth(n) && Start(n) < Start(m) + Depth(m);
            if(Start(n) < ReceiveDepth || Start(n) + Depth(n) > memory.Length || Enumerable.Range(0, Endpoints).Any(Overlaps)
                || (endpoint.Control >> 22 & 15) != n)
            {
                Complain($"transmit FIFO {n} is out of place");
            }
            else if(endpoint.Fifo.Count == Depth(n) || (endpoint.Control & Enabled) == 0)
            {
                Complain($"transmit FIFO {n} was full, or its endpoint off");
            }
            else
            {
                endpoint.Fifo.Push(memory, Start(n), Depth(n), word);
                endpoint.Transfer -= Math.Min(4, endpoint.Transfer & ByteCount);
            }
        }

        private void WriteMemory(int index, uint word)
        {
            if(index >= memory.Length || index < ReceiveDepth && received.Count > 0)
            {
                Complain("its memory was written past the end, or under an unread packet");
                return;
            }
            memory[index] = word;
        }

        private uint InInterrupts(int n)
        {
            var countsAsEmpty = (Get(BusConfig) & 0x80) != 0 ? 0 : Depth(n) / 2;
            return ins[n].Interrupts | (ins[n].Fifo.Count <= countsAsEmpty ? FifoIsEmpty : 0);
        }

        private uint PendingEndpoints()
        {
            var pending = 0u;
            for(var n = 0; n < Endpoints; n++)
            {
                var wanted = Get(InMask) & ~FifoIsEmpty | (Get(EmptyMask) >> n & 1) * FifoIsEmpty;
                pending |= (InInterrupts(n) & wanted) != 0 ? 1u << n : 0;
                pending |= (outs[n].Interrupts & Get(OutMask)) != 0 ? 0x10000u << n : 0;
            }
            return pending;
        }

        private uint PendingInterrupts()
        {
            var endpoints = PendingEndpoints() & Get(EndpointMask);
            return events | (received.Count > 0 ? 1u << 4 : 0)
                | ((endpoints & 0xFFFF) != 0 ? 1u << 18 : 0) | (endpoints >> 16 != 0 ? 1u << 19 : 0);
        }

        private void Update()
        {
            hasLeft |= !IsConnected;
            IRQ.Set((Get(BusConfig) & 1) != 0 && (PendingInterrupts() & Get(InterruptMask)) != 0);
        }

        // The host's side.

        // The transceiver is on, and so is the pull-up on D+. This board does not wire the cable's 5 V to the chip.
        private bool IsConnected => (Get(CoreConfig) & 0x2D0000) == 0x210000 && (Get(DeviceControl) & 2) == 0;

        private void CheckClocksAndPins()
        {
            if(!clocks.PllUsesCrystal || Math.Abs(clocks.UsbHertz - 48e6) > 48e6 * 0.0025)
            {
                Complain($"its clock of {clocks.UsbHertz} Hz is not 48 MHz from a crystal");
            }
            uint PortA(ulong offset) => machine.SystemBus.ReadDoubleWord(0x40020000 + offset);
            if(!clocks.PortAIsClocked || (PortA(0) >> 22 & 15) != 0xA || (PortA(0x24) >> 12 & 0xFF) != 0xAA)
            {
                Complain("PA11 and PA12 are not given to it");
            }
            if((Get(UsbConfig) >> 10 & 15) != 6 || (Get(DeviceConfig) & 3) != 3) { Complain("it is not set up for full speed"); }
        }

        private byte[] Transact(char operation, int target, int n, int toggle, byte[] data)
        {
            if(operation == '?')
            {
                var hasStayed = !hasLeft;
                hasLeft = false;
                return Answer(IsConnected && hasStayed ? 'A' : 'T');
            }
            if(!IsConnected) { return Answer('T'); }
            if(char.IsLower(operation)) { return Signal(operation); }
            if(isSuspended || target != address || n >= Endpoints) { return Answer('T'); }
            if(operation == 'S') { return Setup(data); }
            if(n == 0 && setupIsOpen)
            {
                setupIsOpen = false;
                Receive(SetupDone, 0, new byte[0]);
                return Answer('N');
            }
            var endpoint = (operation == 'I' ? ins : outs)[n];
            if((endpoint.Control & Active) == 0) { return Answer('T'); }
            if((endpoint.Control & Stall) != 0) { return Answer('S'); }
            if((endpoint.Control & (Enabled | Nak)) != Enabled) { return Answer('N'); }
            return operation == 'I' ? In(endpoint, n) : Out(endpoint, n, toggle, data);
        }

        private byte[] Signal(char operation)
        {
            switch(operation)
            {
            case 'r':
                CheckClocksAndPins();
                events |= 1 << 12;
                address = 0;
                setupIsOpen = false;
                foreach(var endpoint in ins.Skip(1).Concat(outs.Skip(1))) { endpoint.Control &= ~Active; }
                break;
            case 'e': events |= 1 << 13; break;
            case 's': events |= 3 << 10; break; // The early warning, and the suspension itself.
            case 'w': events |= isSuspended ? 1u << 31 : 0; break;
            }
            isSuspended = operation == 's';
            return Answer('A');
        }

        private byte[] Setup(byte[] data)
        {
            if(received.Count + 4 > ReceiveDepth) { return Answer('T'); }
            foreach(var endpoint in new[] { ins[0], outs[0] })
            {
                endpoint.Control = endpoint.Control & ~Stall | Nak;
                endpoint.Toggle = 1;
            }
            Receive(SetupData, 0, data);
            setupIsOpen = true;
            return Answer('A');
        }

        private byte[] In(Endpoint endpoint, int n)
        {
            var length = Math.Min(endpoint.Unsent, LongestPacket(endpoint, n));
            if(endpoint.Packets == 0 || endpoint.Fifo.Count * 4 < length) { return Answer('N'); }
            var words = Enumerable.Range(0, (length + 3) / 4).Select(_ => endpoint.Fifo.Pop(memory, Start(n), Depth(n)));
            var data = words.ToArray().SelectMany(BitConverter.GetBytes).Take(length).ToArray();
            endpoint.Unsent -= length;
            endpoint.Transfer -= OnePacket;
            endpoint.Toggle ^= 1;
            if(endpoint.Packets == 0)
            {
                endpoint.Control &= ~Enabled;
                endpoint.Interrupts |= TransferDone;
                if(n == 0) { address = (int)(Get(DeviceConfig) >> 4 & 127); } // A new one holds after the status stage.
            }
            return Answer('A', endpoint.Toggle ^ 1, data);
        }

        private byte[] Out(Endpoint endpoint, int n, int toggle, byte[] data)
        {
            if(received.Count + 2 + (data.Length + 3) / 4 > ReceiveDepth) { return Answer('N'); }
            if(toggle != endpoint.Toggle) { return Answer('A'); } // A repeat, whose first acknowledgement was lost.
            endpoint.Toggle ^= 1;
            endpoint.Transfer -= (endpoint.Packets > 0 ? OnePacket : 0) + Math.Min((uint)data.Length, endpoint.Transfer & ByteCount);
            Receive(OutData, n, data);
            if(endpoint.Packets == 0 || data.Length < LongestPacket(endpoint, n))
            {
                endpoint.Control |= Nak;
                Receive(OutDone, n, new byte[0]);
            }
            return Answer('A');
        }

        private void Receive(uint kind, int n, byte[] data)
        {
            received.Push(memory, 0, ReceiveDepth, kind << 17 | (uint)(data.Length << 4 | n));
            var padded = data.Concat(new byte[3]).ToArray();
            for(var i = 0; i < data.Length; i += 4) { received.Push(memory, 0, ReceiveDepth, BitConverter.ToUInt32(padded, i)); }
        }

        private static byte[] Answer(char handshake, int toggle = 0, byte[] data = null)
        {
            data = data ?? new byte[0];
            return new[] { (byte)handshake, (byte)toggle, (byte)data.Length }.Concat(data).ToArray();
        }

        public void Listen(string path)
        {
            var listener = new Socket(AddressFamily.Unix, SocketType.Stream, ProtocolType.Unspecified);
            listener.Bind(new UnixDomainSocketEndPoint(path));
            listener.Listen(1);
            new Thread(() => Serve(new NetworkStream(listener.Accept(), true))) { IsBackground = true }.Start();
        }

        private void Serve(Stream host)
        {
            var reader = new BinaryReader(host);
            var done = new SemaphoreSlim(0);
            for(var head = reader.ReadBytes(5); head.Length == 5; head = reader.ReadBytes(5))
            {
                var data = reader.ReadBytes(head[4]);
                byte[] answer = null;
                // While the processor stands still, so that nothing here needs a lock.
                machine.LocalTimeSource.ExecuteInNearestSyncedState(_ =>
                {
                    answer = Transact((char)head[0], head[1], head[2], head[3], data);
                    Update();
                    done.Release();
                });
                done.Wait();
                host.Write(answer, 0, answer.Length);
            }
        }

        private uint Get(long offset) => registers.TryGetValue(offset, out var value) ? value : 0;
        private int ReceiveDepth => (int)Get(ReceiveSize);
        private int Start(int n) => (int)(Get(n == 0 ? TransmitSize0 : TransmitSizes + 4 * n) & 0xFFFF);
        private int Depth(int n) => (int)(Get(n == 0 ? TransmitSize0 : TransmitSizes + 4 * n) >> 16);
        private int LongestPacket(Endpoint endpoint, int n) => n == 0 ? 64 >> (int)(ins[0].Control & 3) : (int)(endpoint.Control & 0x7FF);

        private uint Complain(string what)
        {
            this.Log(LogLevel.Error, what);
            return 0;
        }

        private class Fifo
        {
            public int Count => pushed - popped;
            public void Push(uint[] memory, int start, int depth, uint word) => memory[start + pushed++ % depth] = word;
            public uint Pop(uint[] memory, int start, int depth) => memory[start + popped++ % depth];

            private int pushed, popped;
        }

        private class Endpoint
        {
            public uint Packets => Transfer / OnePacket & 0x3FF;

            public uint Control, Interrupts, Transfer;
            public int Toggle, Unsent;
            public Fifo Fifo = new Fifo();
        }

        private const int Endpoints = 4;
        // Registers.
        private const long OtgInterrupts = 0x4, BusConfig = 0x8, UsbConfig = 0xC, ResetControl = 0x10, Interrupts = 0x14,
            InterruptMask = 0x18, PopStatus = 0x20, ReceiveSize = 0x24, TransmitSize0 = 0x28, CoreConfig = 0x38,
            TransmitSizes = 0x100, DeviceConfig = 0x800, DeviceControl = 0x804, DeviceStatus = 0x808, InMask = 0x810,
            OutMask = 0x814, EndpointInterrupts = 0x818, EndpointMask = 0x81C, EmptyMask = 0x834, FirstIn = 0x900,
            FirstOut = 0xB00, FirstFifo = 0x1000, FifoMemory = 0x20000;
        // An endpoint's control, interrupts and transfer size.
        private const uint Enabled = 1u << 31, Disable = 1 << 30, SetToggle = 3 << 28, SetNak = 1 << 27, ClearNak = 1 << 26,
            Stall = 1 << 21, Nak = 1 << 17, Active = 1 << 15;
        private const uint TransferDone = 1, WasDisabled = 2, SetupIsIn = 8, NakIsEffective = 0x40, FifoIsEmpty = 0x80;
        private const uint ByteCount = 0x7FFFF, OnePacket = 1 << 19;
        // Entries of the receive FIFO.
        private const uint OutData = 2, OutDone = 3, SetupDone = 4, SetupData = 6;

        private readonly IMachine machine;
        private readonly F4Clocks clocks;
        private readonly uint[] memory = new uint[320];
        private Dictionary<long, uint> registers;
        private Endpoint[] ins, outs;
        private Fifo received;
        private uint events;
        private int address, unreadWords;
        private bool setupIsOpen, isSuspended, hasLeft;
    }
}
