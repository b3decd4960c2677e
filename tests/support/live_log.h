#pragma once

#include "support/support.h"

namespace jitlens::test {

/// Plays a finished HotSpot log back as its JVM wrote it: a growing main log and thread files, merged at exit.
class LiveLog {
public:
    explicit LiveLog(std::string_view sample);

    std::filesystem::path path() const { return m_folder / "live.log"; }
    /// Makes every file this share of its final size, cut wherever that falls.
    void growTo(double share);
    void exit();
    /// The size of all files just before the exit.
    std::size_t finalSize() const;

private:
    TempFolder m_folder;
    std::string m_whole;
    std::vector<std::pair<std::string, std::string>> m_files; ///< name and content, the main log first
};

} // namespace jitlens::test
