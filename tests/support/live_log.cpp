#include "support/live_log.h"

#include <fstream>

namespace jitlens::test {
namespace {

std::string quotedAfter(const std::string& text, std::string_view key, std::size_t from) {
    const std::size_t start = text.find(key, from) + key.size();
    return text.substr(start, text.find('\'', start) - start);
}

} // namespace

LiveLog::LiveLog(std::string_view sample) : m_whole(sampleText(sample)) {
    m_files.emplace_back("live.log", m_whole.substr(0, m_whole.find("<tty_done")));
    const std::string process = quotedAfter(m_whole, "process='", 0);
    for (std::size_t at = 0; (at = m_whole.find("<compilation_log ", at + 1)) != std::string::npos;) {
        const std::size_t start = m_whole.find('\n', at) + 1;
        m_files.emplace_back("hs_c" + quotedAfter(m_whole, "thread='", at) + "_pid" + process + ".log",
                             m_whole.substr(start, m_whole.find("</compilation_log>", at) - start));
    }
}

void LiveLog::growTo(double share) {
    for (const auto& [name, content] : m_files) {
        std::ofstream file(m_folder / name, std::ios::binary | std::ios::app);
        const std::size_t written = std::filesystem::file_size(m_folder / name);
        file
            << content.substr(0, static_cast<std::size_t>(static_cast<double>(content.size()) * share)).substr(written);
    }
}

void LiveLog::exit() {
    std::ofstream(path(), std::ios::binary | std::ios::app) << m_whole.substr(std::filesystem::file_size(path()));
    for (const auto& file : std::span(m_files).subspan(1)) {
        std::filesystem::remove(m_folder / file.first);
    }
}

std::size_t LiveLog::finalSize() const {
    std::size_t size = 0;
    for (const auto& file : m_files) {
        size += file.second.size();
    }
    return size;
}

} // namespace jitlens::test
