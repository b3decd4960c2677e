#pragma once

#include <jitlens/model/load.h>
#include <jitlens/model/query.h>
#include <jitlens/model/table.h>

#include <QTemporaryDir>

namespace jitlens::test {

/// The top of the checkout.
std::filesystem::path sourceFolder();
/// The built program.
std::filesystem::path programPath();

/// A file or folder under tests/data.
std::filesystem::path samplePath(std::string_view name);
/// The bytes of a sample, unpacked.
std::string sampleText(std::string_view name);
/// The one run of a sample, loaded once and kept.
const Run& sampleRun(std::string_view name);

/// The runs of a file with this content.
std::vector<LabelledRun> loadText(std::string_view content, const LoadOptions& options = {});
/// The one run of a file with this content.
RunPtr runOf(std::string_view content, const LoadOptions& options = {});

/// The compilation with this compile id; throws if there is none.
CompilationId compilationOf(const Run& run, std::int32_t compileId);
Maybe<double> totalOf(const Run& run, std::string_view key);
/// The messages of a run's diagnostics.
std::vector<std::string> diagnosticsOf(const Run& run);

/// Each row as its cells for these keys, joined by "|", with "-" for not recorded. With no keys, all columns.
std::vector<std::string> rowsOf(const Table& table, const std::vector<std::string_view>& keys = {});
/// The same of the table with this name.
std::vector<std::string> viewRows(std::string_view name, const Run& run, const std::vector<std::string_view>& keys,
                                  const Query& query = {});

/// Every stored field of every row, with strings spelled out and without `Run::sources`: equal for equal runs.
std::string dumpOf(const Run& run);

/// Replaces every occurrence; throws if there is none, so that an edit of a sample cannot miss.
std::string replaced(std::string text, std::string_view from, std::string_view to);

std::string readFile(const std::filesystem::path& path);

/// A folder that is removed with this object.
class TempFolder {
public:
    std::filesystem::path path() const;
    std::filesystem::path operator/(std::string_view name) const { return path() / name; }
    /// Writes a file, and the folders above it.
    std::filesystem::path write(std::string_view name, std::string_view content) const;

private:
    QTemporaryDir m_folder;
};

struct ProcessResult {
    int status = -1; ///< -1 if it crashed or did not start
    std::string out;
    std::string err;
};

/// Runs a program with no display.
ProcessResult runProcess(const std::string& program, const std::vector<std::string>& arguments,
                         std::string_view standardInput = {}, const std::filesystem::path& workingFolder = {});
ProcessResult runJitlens(const std::vector<std::string>& arguments, std::string_view standardInput = {});

} // namespace jitlens::test
