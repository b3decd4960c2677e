#include "charts/png.h"

#include <QtEndian>

#include <bit>

namespace jitlens {
namespace {

QByteArray bigEndian(std::uint32_t number) {
    QByteArray bytes(sizeof number, 0);
    qToBigEndian(number, bytes.data());
    return bytes;
}

constexpr auto crcTable = [] {
    std::array<std::uint32_t, 256> table{};
    for (std::uint32_t byte = 0; byte < table.size(); ++byte) {
        table[byte] = byte;
        for (int bit = 0; bit < 8; ++bit) {
            table[byte] = (table[byte] >> 1U) ^ ((table[byte] & 1U) != 0 ? 0xedb88320U : 0U);
        }
    }
    return table;
}();

QByteArray pngChunk(const char* type, const QByteArray& data) {
    const QByteArray body = type + data;
    std::uint32_t crc = ~0U;
    for (const char byte : body) {
        crc = crcTable[(crc ^ static_cast<uchar>(byte)) & 0xffU] ^ (crc >> 8U);
    }
    return bigEndian(static_cast<std::uint32_t>(data.size())) + body + bigEndian(~crc);
}

struct HuffmanCode {
    std::uint32_t bits = 0; ///< the first to be written is the lowest
    unsigned length = 0;
};

/// RFC 1951, 3.2.6.
constexpr auto fixedCodes = [] {
    std::array<HuffmanCode, 286> codes{};
    for (std::uint32_t symbol = 0; symbol < codes.size(); ++symbol) {
        const HuffmanCode code = symbol < 144   ? HuffmanCode{symbol + 48, 8}
                                 : symbol < 256 ? HuffmanCode{symbol + 256, 9}
                                 : symbol < 280 ? HuffmanCode{symbol - 256, 7}
                                                : HuffmanCode{symbol - 88, 8};
        codes[symbol].length = code.length;
        for (unsigned bit = 0; bit < code.length; ++bit) {
            codes[symbol].bits = codes[symbol].bits << 1U | (code.bits >> bit & 1U);
        }
    }
    return codes;
}();

/// A zlib stream of one block with fixed codes, whose only matches repeat the pixel before.
class PixelDeflater {
public:
    PixelDeflater() { put({0b011, 3}); }

    void addByte(std::uint32_t byte) {
        put(fixedCodes[byte]);
        m_sum += byte;
        m_sumOfSums += m_sum;
    }

    void addRun(QRgb pixel, std::uint64_t count) {
        constexpr std::uint64_t longestRepeat = 258 / 3;
        const std::uint32_t red = qRed(pixel);
        const std::uint32_t green = qGreen(pixel);
        const std::uint32_t blue = qBlue(pixel);
        for (const std::uint32_t byte : {red, green, blue}) {
            put(fixedCodes[byte]);
        }
        for (std::uint64_t done = 1; done < count; done += longestRepeat) {
            putRepeat(static_cast<std::uint32_t>(3 * std::min(count - done, longestRepeat)));
        }
        // Adler-32 of the whole run at once.
        const std::uint64_t sum = red + green + blue;
        m_sumOfSums += count * (3 * m_sum + 3 * red + 2 * green + blue) + 3 * sum * (count * (count - 1) / 2);
        m_sum += count * sum;
    }

    void endRow() {
        constexpr std::uint64_t adlerModulus = 65521;
        m_sum %= adlerModulus;
        m_sumOfSums %= adlerModulus;
    }

    QByteArray finish() {
        constexpr std::size_t endOfBlock = 256;
        put(fixedCodes[endOfBlock]);
        put({0, 7});
        return QByteArray::fromStdString(m_bytes) + bigEndian(static_cast<std::uint32_t>(m_sumOfSums << 16U | m_sum));
    }

private:
    void put(const HuffmanCode& code) {
        m_pending |= code.bits << m_pendingLength;
        for (m_pendingLength += code.length; m_pendingLength >= 8; m_pendingLength -= 8) {
            m_bytes.push_back(static_cast<char>(m_pending));
            m_pending >>= 8U;
        }
    }

    // RFC 1951, 3.2.5.
    void putRepeat(std::uint32_t length) {
        constexpr HuffmanCode threeBytesBack{0b01000, 5};
        const std::uint32_t excess = length - 3;
        const unsigned extraBits = length == 258 || excess < 8 ? 0 : static_cast<unsigned>(std::bit_width(excess)) - 3;
        put(fixedCodes[length == 258 ? 285 : 257 + 4 * extraBits + (excess >> extraBits)]);
        put({excess & ((1U << extraBits) - 1), extraBits});
        put(threeBytesBack);
    }

    std::string m_bytes = "\x78\x01";
    std::uint32_t m_pending = 0;
    unsigned m_pendingLength = 0;
    std::uint64_t m_sum = 1;
    std::uint64_t m_sumOfSums = 0;
};

/// Each row as its difference from the one above.
QByteArray deflatedRows(const QImage& image) {
    constexpr std::uint32_t filterUp = 2;
    const auto width = static_cast<std::size_t>(image.width());
    const std::vector<QRgb> black(width, qRgb(0, 0, 0));
    const QRgb* above = black.data();
    PixelDeflater deflater;
    for (int y = 0; y < image.height(); ++y) {
        const auto* row = reinterpret_cast<const QRgb*>(image.constScanLine(y));
        deflater.addByte(filterUp);
        for (std::size_t x = 0, end = 0; x < width; x = end) {
            constexpr std::size_t stride = 16;
            const bool unchanged = row[x] == above[x];
            while (unchanged && end + stride <= width && std::equal(row + end, row + end + stride, above + end)) {
                end += stride;
            }
            while (end < width && (unchanged ? row[end] == above[end] : row[end] == row[x] && above[end] == above[x])) {
                ++end;
            }
            deflater.addRun(
                qRgb(qRed(row[x]) - qRed(above[x]), qGreen(row[x]) - qGreen(above[x]), qBlue(row[x]) - qBlue(above[x])),
                end - x);
        }
        deflater.endRow();
        above = row;
    }
    return deflater.finish();
}

} // namespace

QByteArray pngOf(const QImage& image) {
    const QByteArray eightBitRgb("\x08\x02\0\0\0", 5);
    const QByteArray header = bigEndian(image.width()) + bigEndian(image.height()) + eightBitRgb;
    const QByteArray perMetre = bigEndian(image.dotsPerMeterX()) + bigEndian(image.dotsPerMeterY()) + '\1';
    return "\x89PNG\r\n\x1a\n" + pngChunk("IHDR", header) + pngChunk("pHYs", perMetre) +
           pngChunk("IDAT", deflatedRows(image.convertToFormat(QImage::Format_RGB32))) + pngChunk("IEND", {});
}

} // namespace jitlens
