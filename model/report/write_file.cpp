#include <jitlens/model/error.h>
#include <jitlens/model/output.h>

#include <QFile>
#include <QSaveFile>

namespace jitlens {
namespace {

bool wasReadFrom(const Run& run, const std::filesystem::path& path) {
    const auto isPath = [&path](const std::filesystem::path& input) {
        std::error_code missing;
        return std::filesystem::equivalent(input == "-" ? "/dev/stdin" : input, path, missing);
    };
    return isPath(run.origin) || std::ranges::any_of(run.sourceLocations, isPath, &SourceLocation::path);
}

} // namespace

void writeFile(const std::filesystem::path& path, std::span<const LabelledRun> runs,
               const std::function<void(const TextSink&)>& write) {
    const auto fail = [&path](const std::string& cause) { throw Error(path.string() + ": " + cause); };
    std::error_code missing;
    if (std::filesystem::is_directory(path, missing)) {
        fail("cannot be written: it is a folder");
    }
    if (std::ranges::any_of(runs, [&path](const LabelledRun& each) { return wasReadFrom(*each.run, path); })) {
        fail("is an input, and an output never replaces one");
    }
    const QString name = QString::fromStdString(path.string());
    if (path == "-" || name.toStdString() != path.string()) {
        fail(path == "-" ? "is no file name; for standard output, give /dev/stdout"
                         : "cannot be written: its name is not UTF-8");
    }
    // A pipe or a device holds no old content to keep, and must not be replaced by a file.
    const bool isStream = std::filesystem::is_other(std::filesystem::status(path, missing));
    QFile stream(name);
    QSaveFile saved(name);
    QFileDevice& file = isStream ? static_cast<QFileDevice&>(stream) : saved;
    const auto require = [&](bool done) {
        if (!done) {
            fail("cannot be written: " + file.errorString().toStdString());
        }
    };
    require(file.open(QIODevice::WriteOnly | QIODevice::Unbuffered));
    write([&](std::string_view text) {
        const auto size = static_cast<qint64>(text.size());
        require(file.write(text.data(), size) == size);
    });
    require(isStream || saved.commit());
}

} // namespace jitlens
