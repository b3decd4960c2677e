#pragma once

#include <jitlens/model/table.h>

namespace jitlens {

/// Takes the next piece of an output. Throws Error if it cannot be written.
using TextSink = std::function<void(std::string_view)>;

/// Writes a file whole or not at all, and never over a file that one of `runs` was read from. Throws Error.
void writeFile(const std::filesystem::path& path, std::span<const LabelledRun> runs,
               const std::function<void(const TextSink&)>& write);

enum class TableFormat : std::uint8_t { Text, Csv, Json };

/// Writes the same table of one run after another as one output, holding none of them.
class TableWriter {
public:
    TableWriter(TableFormat format, TextSink sink);

    /// With a label, each row also has `run`.
    void write(const Table& table, std::optional<std::string_view> runLabel = std::nullopt);
    void finish();

private:
    TableFormat m_format;
    TextSink m_sink;
    bool m_wroteTable = false;
    bool m_wroteRow = false;
};

/// Appends text as a JSON string, quotes included.
void appendJsonString(std::string& out, std::string_view text);
/// Appends a cell as a JSON value.
void appendJson(std::string& out, const Cell& cell);

/// Text with control characters spelled out, so that a name from a log cannot drive a terminal.
std::string printable(std::string_view text);

/// "hotspot.log, line 12: a tag is cut off (3 times)", without the flags.
std::string describe(const Run& run, const Diagnostic& diagnostic);

/// "OpenJDK 64-Bit Server VM 17.0.15+6"; empty if the logs do not name the VM.
std::string describeVm(const Run& run);

} // namespace jitlens
