#include "readers/load/labels.h"

#include "readers/input/unpack.h"

namespace jitlens {
namespace {

/// "c", "b/c", "a/b/c" and at last the whole path, "/a/b/c".
std::vector<std::string> endingsOf(const std::filesystem::path& path) {
    std::vector<std::string> endings;
    for (std::filesystem::path rest = path; rest.has_relative_path(); rest = rest.parent_path()) {
        endings.push_back(endings.empty() ? fileNameOf(rest) : fileNameOf(rest) + '/' + endings.back());
    }
    endings.push_back(endings.empty() ? "/" : '/' + endings.back());
    return endings;
}

} // namespace

void Labels::expect(const std::filesystem::path& path) {
    const std::vector<std::string> endings = endingsOf(path);
    if (!m_endings.contains(endings.back())) {
        for (const std::string& ending : endings) {
            ++m_endings[ending];
        }
    }
}

std::string Labels::shortestName(const std::filesystem::path& path) const {
    const std::vector<std::string> endings = endingsOf(path);
    return *std::find_if(endings.begin(), endings.end() - 1, [this](const std::string& ending) {
        const auto found = m_endings.find(ending);
        return found == m_endings.end() || found->second == 1;
    });
}

std::string Labels::claim(const std::string& label) {
    std::string candidate = label;
    while (m_claims.contains(candidate)) {
        candidate = label + " #" + std::to_string(++m_claims[label]);
    }
    m_claims[candidate] = 1;
    return candidate;
}

std::filesystem::path normalPath(const std::filesystem::path& path) {
    if (path == "-") {
        return path;
    }
    // Only the file system knows where ".." leads after a link.
    std::filesystem::path normal;
    for (const std::filesystem::path& part : std::filesystem::absolute(path.empty() ? "." : path)) {
        normal = part == ".." ? std::filesystem::weakly_canonical(normal / part) : (normal / part).lexically_normal();
    }
    return normal.has_filename() ? normal : normal.parent_path();
}

void makeLabelsDistinct(std::span<LabelledRun> runs, std::size_t first) {
    Labels labels;
    absl::flat_hash_map<std::string, int> uses;
    for (const LabelledRun& each : runs) {
        labels.expect(each.run->origin);
        ++uses[each.label];
    }
    for (std::size_t index = 0; index < runs.size(); ++index) {
        LabelledRun& each = runs[index];
        const bool extend = index >= first && uses[each.label] > 1 && each.label == fileNameOf(each.run->origin);
        const std::string label = labels.claim(extend ? labels.shortestName(each.run->origin) : each.label);
        each.label = index >= first ? label : each.label;
    }
}

} // namespace jitlens
