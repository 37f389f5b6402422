// AES-CBC on the STM32F415/F417's CRYP unit, after RM0090. Renode has no model of it. This one was written from the same
// reading of the manual as the driver, so it finds slips, but not misreadings. It logs an error for any other use.
using System;
using System.Collections.Generic;
using System.Linq;
using Antmicro.Renode.Logging;
using Antmicro.Renode.Peripherals.Bus;
using Org.BouncyCastle.Crypto.Engines;
using Org.BouncyCastle.Crypto.Parameters;

namespace Antmicro.Renode.Peripherals.Miscellaneous
{
    public class F4Cryp : IDoubleWordPeripheral, IKnownSize
    {
        public long Size => 0x400;

        // For tests: how much work the unit has done, and a fault to plant.
        public int Blocks { get; private set; }
        public bool Faulty { get; set; }

        public void Reset()
        {
            control = 0;
            prepared = false;
            input.Clear();
            output.Clear();
        }

        public uint ReadDoubleWord(long offset)
        {
            switch(offset)
            {
            case 0x00: return control;
            case 0x04: return (input.Count == 0 ? 1u : 0u) | 2u | (output.Count != 0 ? 4u : 0u);
            case 0x0C when output.Count != 0: return output.Dequeue();
            }
            this.Log(LogLevel.Error, "Bad read at 0x{0:X}", offset);
            return 0;
        }

        public void WriteDoubleWord(long offset, uint value)
        {
            if(offset == 0x00)
            {
                WriteControl(value);
            }
            else if(offset == 0x08 && Enabled && Mode == AesCbc && (control & DataType) == 0 && Decrypting == prepared)
            {
                input.Add(value);
                if(input.Count == 4) ProcessBlock();
            }
            else if(offset >= 0x20 && offset < 0x40 && !Enabled)
            {
                key[(offset - 0x20) / 4] = value;
                prepared = false;
            }
            else if(offset >= 0x40 && offset < 0x50 && !Enabled)
            {
                iv[(offset - 0x40) / 4] = value;
            }
            else
            {
                this.Log(LogLevel.Error, "Bad write at 0x{0:X}, with CR 0x{1:X}", offset, control);
            }
        }

        private void WriteControl(uint value)
        {
            if((value & Flush) != 0 && !Enabled)
            {
                input.Clear();
                output.Clear();
            }
            control = value & ~Flush;
            if(Enabled && Mode == KeyPreparation)
            {
                prepared = true;
                control &= ~Enable;
            }
            if(Enabled)
            {
                var keyWords = 4 + 2 * (int)((control >> 8) & 3);
                aes.Init(!Decrypting, new KeyParameter(ToBytes(key.Skip(8 - keyWords))));
            }
        }

        private void ProcessBlock()
        {
            var given = input.ToArray();
            input.Clear();
            var block = ToBytes(Decrypting ? given : Xor(given, iv));
            aes.ProcessBlock(block, 0, block, 0);
            var result = Enumerable.Range(0, 4).Select(i => BitConverter.ToUInt32(block.Skip(4 * i).Take(4).Reverse().ToArray(), 0)).ToArray();
            if(Faulty) result[2] ^= 0x100;
            foreach(var word in Decrypting ? Xor(result, iv) : result) output.Enqueue(word);
            iv = Decrypting ? given : result;
            Blocks++;
        }

        private static uint[] Xor(uint[] a, uint[] b) => a.Zip(b, (x, y) => x ^ y).ToArray();
        private static byte[] ToBytes(IEnumerable<uint> words) => words.SelectMany(w => BitConverter.GetBytes(w).Reverse()).ToArray();

        private bool Enabled => (control & Enable) != 0;
        private bool Decrypting => (control & 4) != 0;
        private uint Mode => (control >> 3) & 7;

        private const uint Enable = 1u << 15, Flush = 1u << 14, DataType = 3u << 6, AesCbc = 5, KeyPreparation = 7;

        private readonly AesEngine aes = new AesEngine();
        private readonly List<uint> input = new List<uint>();
        private readonly Queue<uint> output = new Queue<uint>();
        private readonly uint[] key = new uint[8];
        private uint[] iv = new uint[4];
        private uint control;
        private bool prepared;
    }
}
