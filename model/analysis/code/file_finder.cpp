#include "file_finder.h"

#include "readers/input/utf8_locale.h"
#include "readers/limits.h"

#include <jitlens/model/error.h>

#include <QFile>
#include <absl/strings/str_format.h>
#include <archive.h>
#include <archive_entry.h>

#include <algorithm>

namespace jitlens {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t largestCodeFile = 32U << 20U;

std::string utf8Of(const fs::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

std::string shortNameOf(const fs::path& root) {
    return utf8Of(root.has_filename() ? root.filename() : root.parent_path().filename());
}

bool isCodeFile(std::string_view name) {
    constexpr std::array endings = {".class", ".java", ".kt", ".kts", ".scala", ".groovy", ".clj", ".cljc"};
    return std::ranges::any_of(endings, [name](const char* ending) { return name.ends_with(ending); });
}

class ZipReader {
public:
    explicit ZipReader(const fs::path& path) : m_name(shortNameOf(path)), m_file(path) {
        archive_read_support_format_zip_seekable(m_archive.get());
        if (!m_file.open(QIODevice::ReadOnly)) {
            throw Error(m_name + " cannot be opened");
        }
        if (archive_read_open_fd(m_archive.get(), m_file.handle(), blockBytes) != ARCHIVE_OK) {
            throw Error(m_name + " is not a jar or zip file, or is cut off");
        }
    }

    /// The path of the next entry; none at the end.
    std::optional<std::string> next() {
        archive_entry* entry = nullptr;
        const int status = archive_read_next_header(m_archive.get(), &entry);
        if (status == ARCHIVE_EOF) {
            return std::nullopt;
        }
        if (status < ARCHIVE_WARN) {
            throw Error(m_name + " is damaged");
        }
        const char* path = archive_entry_pathname_utf8(entry);
        path = path != nullptr ? path : archive_entry_pathname(entry);
        return path != nullptr ? path : "";
    }

    /// Of the current entry, up to just past the largest size.
    std::string content() {
        std::string bytes;
        std::array<char, blockBytes> block{};
        while (bytes.size() <= largestCodeFile) {
            const la_ssize_t count = archive_read_data(m_archive.get(), block.data(), block.size());
            if (count < 0) {
                throw Error(m_name + " is damaged");
            }
            if (count == 0) {
                break;
            }
            bytes.append(block.data(), static_cast<std::size_t>(count));
        }
        return bytes;
    }

private:
    static constexpr std::size_t blockBytes = 4096; // listing reads one block for each entry

    Utf8Locale m_locale;
    std::string m_name;
    QFile m_file;
    std::unique_ptr<archive, int (*)(archive*)> m_archive{archive_read_new(), archive_read_free};
};

using AddFile = std::function<void(std::string)>;

/// Links to folders are not followed, so the walk ends; hidden folders, such as .git, are left out.
void listFolder(const fs::path& folder, const AddFile& add) {
    std::error_code error;
    fs::recursive_directory_iterator it(folder, fs::directory_options::skip_permission_denied, error);
    for (; !error && it != fs::recursive_directory_iterator(); it.increment(error)) {
        if (utf8Of(it->path().filename()).starts_with('.')) {
            it.disable_recursion_pending();
        }
        std::error_code ignored;
        add(it->is_regular_file(ignored) ? utf8Of(it->path().lexically_relative(folder)) : "");
    }
    if (error) {
        throw Error(absl::StrFormat("%s cannot be searched (%s)", shortNameOf(folder), error.message()));
    }
}

std::vector<fs::path> jarsIn(const fs::path& folder) {
    std::vector<fs::path> jars;
    std::error_code error;
    for (fs::directory_iterator it(folder, error); !error && it != fs::directory_iterator(); it.increment(error)) {
        if (it->path().extension() == ".jar" || it->path().extension() == ".JAR") {
            jars.push_back(it->path());
        }
    }
    std::ranges::sort(jars);
    return jars;
}

std::string readFromZip(const FoundFile& found) {
    ZipReader zip(found.root);
    while (const std::optional<std::string> path = zip.next()) {
        if (*path == found.path) {
            return zip.content();
        }
    }
    throw Error(shortNameOf(found.root) + " has changed");
}

std::string readFromDisk(const fs::path& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        throw Error(shortNameOf(path) + " cannot be opened");
    }
    return file.read(std::min<qint64>(file.size(), largestCodeFile + 1)).toStdString();
}

} // namespace

FileFinder::FileFinder(const std::vector<fs::path>& roots) {
    for (const fs::path& root : roots) {
        if (root.filename() != "*") {
            m_roots.push_back({root});
            continue;
        }
        for (fs::path& jar : jarsIn(root.has_parent_path() ? root.parent_path() : ".")) {
            m_roots.push_back({std::move(jar)});
        }
    }
}

std::vector<fs::path> FileFinder::roots() const {
    std::vector<fs::path> paths;
    std::ranges::transform(m_roots, std::back_inserter(paths), &Root::path);
    return paths;
}

bool FileFinder::find(const std::string& fileName, const std::stop_token& stop,
                      const std::function<bool(std::vector<FoundFile>)>& accept) {
    for (Root& root : m_roots) {
        if (!root.listing) {
            root.listing = list(root.path, stop);
        }
        const auto paths = root.listing->find(fileName);
        if (paths == root.listing->end()) {
            continue;
        }
        std::ranges::sort(paths->second);
        std::vector<FoundFile> files;
        for (const std::string& path : paths->second) {
            files.push_back({root.path, path});
        }
        if (accept(std::move(files))) {
            return true;
        }
    }
    return false;
}

FileFinder::Listing FileFinder::list(const fs::path& root, const std::stop_token& stop) {
    Listing listing;
    std::size_t seen = 0;
    const AddFile add = [&](std::string path) {
        if (stop.stop_requested()) {
            throw Cancelled();
        }
        if (++seen > limits::filesPerArchive) {
            throw Error(absl::StrFormat("%s holds more than %d files", shortNameOf(root), limits::filesPerArchive));
        }
        if (isCodeFile(path)) {
            listing[path.substr(path.rfind('/') + 1)].push_back(std::move(path));
        }
    };
    try {
        std::error_code error;
        if (fs::is_directory(root, error)) {
            listFolder(root, add);
        } else if (!fs::is_regular_file(root, error)) {
            throw Error(shortNameOf(root) + " does not exist");
        } else if (isCodeFile(shortNameOf(root))) {
            add(shortNameOf(root));
        } else {
            ZipReader zip(root);
            while (std::optional<std::string> path = zip.next()) {
                add(std::move(*path));
            }
        }
    } catch (const Error& error) {
        m_problem = m_problem.empty() ? error.what() : m_problem;
    }
    return listing;
}

std::string FileFinder::read(const FoundFile& file) {
    std::error_code error;
    std::string bytes;
    if (fs::is_directory(file.root, error)) {
        bytes = readFromDisk(file.root / std::u8string(file.path.begin(), file.path.end()));
    } else {
        bytes = isCodeFile(shortNameOf(file.root)) ? readFromDisk(file.root) : readFromZip(file);
    }
    if (bytes.size() > largestCodeFile) {
        throw Error(absl::StrFormat("%s is larger than %d MB", file.path.substr(file.path.rfind('/') + 1),
                                    largestCodeFile >> 20U));
    }
    return bytes;
}

} // namespace jitlens
