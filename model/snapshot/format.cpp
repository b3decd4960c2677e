#include "snapshot/format.h"

#include "readers/limits.h"

#include <QtEndian>

#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <array>
#include <memory>

namespace jitlens::snapshot {
namespace {

constexpr int columnLevel = 9;
/// Too small for one run to be stored as a repeat of another, which would take a file past `memoryLimit`.
constexpr int wrapperWindowLog = 13;

std::string compressWith(std::string_view bytes, std::initializer_list<std::pair<ZSTD_cParameter, int>> parameters) {
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    for (const auto& [parameter, value] : parameters) {
        ZSTD_CCtx_setParameter(context.get(), parameter, value);
    }
    std::string frame(ZSTD_compressBound(bytes.size()), '\0');
    const std::size_t size = ZSTD_compress2(context.get(), frame.data(), frame.size(), bytes.data(), bytes.size());
    if (ZSTD_isError(size) != 0) {
        throw std::runtime_error(ZSTD_getErrorName(size));
    }
    return frame.substr(0, size);
}

} // namespace

std::uint64_t memoryLimit(std::size_t fileBytes) {
    // Rows in memory are several times larger than their packed columns.
    constexpr std::uint64_t rowsOverColumns = 10;
    return std::clamp<std::uint64_t>(fileBytes * limits::unpackRatio * rowsOverColumns, limits::unpackedBytesOfAnyRatio,
                                     limits::unpackedBytes);
}

std::string compress(std::string_view bytes) {
    return compressWith(bytes, {{ZSTD_c_compressionLevel, columnLevel}});
}

std::size_t decompressedSize(std::string_view frame) {
    const unsigned long long size = ZSTD_getFrameContentSize(frame.data(), frame.size());
    if (size == ZSTD_CONTENTSIZE_UNKNOWN || size == ZSTD_CONTENTSIZE_ERROR) {
        throw Damage("its data is cut off or is not zstd");
    }
    return size;
}

void decompress(std::string_view frame, std::span<char> into) {
    thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    const std::size_t size = ZSTD_decompressDCtx(context.get(), into.data(), into.size(), frame.data(), frame.size());
    if (ZSTD_getErrorCode(size) == ZSTD_error_checksum_wrong) {
        throw Damage("its checksum does not match");
    }
    if (size != into.size()) {
        throw Damage("its data is cut off or altered");
    }
}

std::string wrap(std::string_view body) {
    std::array<char, headerBytes - magic.size()> version{};
    qToLittleEndian(formatVersion, version.data());
    qToLittleEndian(static_cast<std::uint16_t>(~formatVersion), version.data() + sizeof(formatVersion));
    return std::string(magic)
        .append(version.data(), version.size())
        .append(compressWith(body, {{ZSTD_c_checksumFlag, 1}, {ZSTD_c_windowLog, wrapperWindowLog}}));
}

std::uint16_t versionOf(std::string_view file) {
    if (file.size() < headerBytes) {
        throw Damage("it is cut off");
    }
    const auto version = qFromLittleEndian<std::uint16_t>(file.data() + magic.size());
    const auto complement = qFromLittleEndian<std::uint16_t>(file.data() + magic.size() + sizeof(version));
    if (version == 0 || (version ^ complement) != 0xFFFF) {
        throw Damage("its version number is altered");
    }
    return version;
}

std::string unwrap(std::string_view file) {
    const std::string_view frame = file.substr(headerBytes);
    const std::size_t size = decompressedSize(frame);
    if (size > std::min<std::uint64_t>(frame.size() * limits::unpackRatio, limits::recordBytes)) {
        throw Damage("it states a size past the limit");
    }
    std::string body(size, '\0');
    decompress(frame, body);
    return body;
}

} // namespace jitlens::snapshot
