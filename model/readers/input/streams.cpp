#include "readers/input/streams.h"

#include <cstdio>

#ifndef _WIN32
#include <fcntl.h>
#include <poll.h>
#endif

namespace jitlens {
namespace {

/// Copies what is left of `from` after `given` bytes, as far as it fits.
std::size_t giveRest(std::string_view from, std::size_t& given, std::span<char> into) {
    const std::size_t count = from.copy(into.data(), into.size(), given);
    given += count;
    return count;
}

#ifdef _WIN32
std::FILE* openForReading(const std::filesystem::path& path) {
    return _wfopen(path.c_str(), L"rb");
}

void awaitBytes(int /*descriptor*/, const std::stop_token& /*stop*/) {}
#else
/// Does not wait for a named pipe's writer, as that wait could not be cancelled.
std::FILE* openForReading(const std::filesystem::path& path) {
    const int descriptor = open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    return descriptor < 0 ? nullptr : fdopen(descriptor, "rb");
}

void awaitBytes(int descriptor, const std::stop_token& stop) {
    constexpr int intervalMs = 50;
    pollfd wanted{.fd = descriptor, .events = POLLIN};
    while (!stop.stop_requested()) {
        if (const int ready = poll(&wanted, 1, intervalMs); ready > 0 || (ready < 0 && errno != EINTR)) {
            return;
        }
    }
    throw Cancelled();
}
#endif

} // namespace

FileStream::FileStream(const std::filesystem::path& path, std::function<void(std::size_t)> onRead, std::stop_token stop)
    : m_onRead(std::move(onRead)), m_stop(std::move(stop)) {
    constexpr auto mode = QIODevice::ReadOnly | QIODevice::Unbuffered;
    // Opened by the C library, so that any bytes will do as a name and a leading colon names no Qt resource.
    std::FILE* file = path == "-" ? stdin : openForReading(path);
    if (file == nullptr) {
        throw Error(path.string() + ": " + std::generic_category().message(errno));
    }
    std::setvbuf(file, nullptr, _IONBF, 0);
    m_file.open(file, mode, file == stdin ? QFile::DontCloseHandle : QFile::AutoCloseHandle);
}

std::size_t FileStream::read(std::span<char> into) {
    if (m_file.isSequential()) {
        awaitBytes(m_file.handle(), m_stop);
    }
    const qint64 count = m_file.read(into.data(), static_cast<qint64>(into.size()));
    if (count < 0) {
        m_damage = "reading stopped early: " + m_file.errorString().toStdString();
        return 0;
    }
    m_bytesRead += static_cast<std::uint64_t>(count);
    if (m_onRead) {
        m_onRead(static_cast<std::size_t>(count));
    }
    return static_cast<std::size_t>(count);
}

void FileStream::seek(std::uint64_t offset) {
    m_file.seek(static_cast<qint64>(offset));
}

std::size_t MemoryStream::read(std::span<char> into) {
    return giveRest(m_bytes, m_given, into);
}

PeekedStream::PeekedStream(ByteStream& inner) : m_inner(inner) {
    fillHead(4096);
}

void PeekedStream::fillHead(std::size_t size) {
    std::size_t filled = 0;
    m_head.resize(size);
    for (std::size_t count = 1; count > 0 && filled < size; filled += count) {
        count = m_inner.read(std::span(m_head).subspan(filled));
    }
    m_head.resize(filled);
}

std::uint64_t PeekedStream::skipZeros(std::uint64_t most) {
    std::uint64_t skipped = 0;
    // Each byte equals the one before it; this compares many at a time.
    while (head().starts_with('\0') && head().ends_with(head().substr(0, m_head.size() - 1)) && skipped <= most) {
        skipped += m_head.size();
        fillHead(Input::headBytes);
    }
    const std::size_t rest = std::min(m_head.find_first_not_of('\0'), m_head.size());
    m_head.erase(0, rest);
    return skipped + rest;
}

std::size_t PeekedStream::read(std::span<char> into) {
    return m_given < m_head.size() ? giveRest(m_head, m_given, into) : m_inner.read(into);
}

DecodingStream::DecodingStream(ByteStream& inner, QStringConverter::Encoding encoding)
    : m_inner(inner), m_encoding(encoding), m_decoder(encoding) {}

std::size_t DecodingStream::read(std::span<char> into) {
    // UTF-8 only loses its mark: decoding would also replace the surrogates in a JVM's modified UTF-8.
    if (m_encoding == QStringConverter::Utf8) {
        if (std::array<char, 3> mark{}; std::exchange(m_atStart, false)) {
            m_inner.read(mark);
        }
        return m_inner.read(into);
    }
    while (m_given == static_cast<std::size_t>(m_decoded.size())) {
        const std::size_t count = m_inner.read(into);
        if (count == 0) {
            return 0;
        }
        m_decoded = m_encoder(QString(m_decoder(QByteArrayView(into.data(), static_cast<qsizetype>(count)))));
        m_given = 0;
    }
    return giveRest({m_decoded.constData(), static_cast<std::size_t>(m_decoded.size())}, m_given, into);
}

} // namespace jitlens
