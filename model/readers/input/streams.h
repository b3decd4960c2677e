#pragma once

#include "readers/input/input.h"

#include <QFile>
#include <QStringDecoder>

namespace jitlens {

/// A file, or standard input for "-".
class FileStream : public ByteStream {
public:
    /// Throws Error. `onRead` hears how many bytes each read gave. `stop` ends a wait for a pipe, with Cancelled.
    explicit FileStream(const std::filesystem::path& path, std::function<void(std::size_t)> onRead = {},
                        std::stop_token stop = {});

    std::size_t read(std::span<char> into) override;
    std::string damage() const override { return m_damage; }

    void seek(std::uint64_t offset);
    std::uint64_t bytesRead() const { return m_bytesRead; }

private:
    QFile m_file;
    std::function<void(std::size_t)> m_onRead;
    std::stop_token m_stop;
    std::uint64_t m_bytesRead = 0;
    std::string m_damage;
};

/// Bytes that outlive the stream.
class MemoryStream : public ByteStream {
public:
    explicit MemoryStream(std::string_view bytes) : m_bytes(bytes) {}

    std::size_t read(std::span<char> into) override;

private:
    std::string_view m_bytes;
    std::size_t m_given = 0;
};

/// A stream whose first bytes can be looked at before it is read.
class PeekedStream : public ByteStream {
public:
    explicit PeekedStream(ByteStream& inner);

    std::string_view head() const { return m_head; }
    /// Passes over the zeros at the start, and gives their number. It gives up once that is past `most`.
    std::uint64_t skipZeros(std::uint64_t most);

    std::size_t read(std::span<char> into) override;
    std::string damage() const override { return m_inner.damage(); }

private:
    void fillHead(std::size_t size);

    ByteStream& m_inner;
    std::string m_head;
    std::size_t m_given = 0;
};

/// Text in another encoding, or behind a byte order mark, as plain UTF-8.
class DecodingStream : public ByteStream {
public:
    DecodingStream(ByteStream& inner, QStringConverter::Encoding encoding);

    std::size_t read(std::span<char> into) override;
    std::string damage() const override { return m_inner.damage(); }

private:
    ByteStream& m_inner;
    QStringConverter::Encoding m_encoding;
    QStringDecoder m_decoder;
    QStringEncoder m_encoder{QStringConverter::Utf8};
    QByteArray m_decoded;
    std::size_t m_given = 0;
    bool m_atStart = true;
};

} // namespace jitlens
