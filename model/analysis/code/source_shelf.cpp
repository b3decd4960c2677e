#include "source_shelf.h"

#include "jdk.h"

#include <jitlens/model/error.h>

#include <QRegularExpression>
#include <QStringDecoder>
#include <absl/strings/str_format.h>

#include <algorithm>

namespace jitlens {
namespace {

std::vector<std::filesystem::path> withSourcesOf(std::vector<std::filesystem::path> sources,
                                                 const std::vector<std::filesystem::path>& classpath) {
    for (const std::filesystem::path& entry : classpath) {
        std::error_code error;
        std::filesystem::path sourceJar = entry;
        sourceJar.replace_extension() += "-sources.jar";
        if (std::filesystem::is_directory(entry, error)) {
            sources.push_back(entry);
        } else if (std::filesystem::is_regular_file(sourceJar, error)) {
            sources.push_back(sourceJar);
        }
    }
    return sources;
}

/// By its byte order mark, or else UTF-8, or else Latin-1.
QString decodeSource(const std::string& bytes) {
    QStringDecoder decoder(QStringDecoder::encodingForData(bytes).value_or(QStringDecoder::Utf8));
    const QString text = decoder(bytes);
    return decoder.hasError() ? QString::fromLatin1(bytes) : text;
}

/// Scala may give the package in several steps.
std::string declaredPackage(const QString& source) {
    static const QRegularExpression pattern(R"(^[ \t]*package[ \t]+([\w.`]+)[ \t]*(?:;|/[/*]|\r?$))",
                                            QRegularExpression::MultilineOption |
                                                QRegularExpression::UseUnicodePropertiesOption);
    QStringList parts;
    for (const QRegularExpressionMatch& match : pattern.globalMatch(source)) {
        parts << match.captured(1).remove('`');
    }
    return parts.join('.').toStdString();
}

/// A file in its package's folder comes first. Kotlin and Scala files may lie anywhere, so their text decides.
std::optional<QString> findSource(FileFinder& finder, const std::string& package, const std::string& fileName,
                                  const std::stop_token& stop) {
    std::string wanted = "/" + package;
    std::ranges::replace(wanted, '.', '/');
    wanted += "/" + fileName;
    const auto inPackageFolder = [&](const FoundFile& file) { return ("/" + file.path).ends_with(wanted); };
    std::optional<QString> result;
    finder.find(fileName, stop, [&](std::vector<FoundFile> files) {
        std::ranges::stable_sort(
            files, {}, [&](const FoundFile& file) { return std::pair(!inPackageFolder(file), file.path.size()); });
        for (const FoundFile& file : files) {
            QString text = decodeSource(FileFinder::read(file));
            const std::string declared = declaredPackage(text);
            if (declared == package || (inPackageFolder(file) && !declared.ends_with("." + package))) {
                result = std::move(text);
                break;
            }
        }
        return result.has_value();
    });
    return result;
}

std::shared_ptr<const SourceFile> splitSource(const std::string& name, QString text) {
    SourceFile file{name};
    text.replace("\r\n", "\n").replace('\r', '\n');
    text.chop(text.endsWith('\n') ? 1 : 0);
    for (const QString& line : text.split('\n')) {
        file.lines.push_back(line.toStdString());
    }
    return std::make_shared<const SourceFile>(std::move(file));
}

std::vector<std::filesystem::path> jdkSources(MaybeInt version) {
    try {
        if (const std::optional<std::filesystem::path> zip = Jdk::find(version).sources()) {
            return {*zip};
        }
    } catch (const Error&) {
        // The bytecode's pane says that there is no JDK.
    }
    return {};
}

} // namespace

SourceShelf::SourceShelf(std::vector<std::filesystem::path> sources,
                         const std::vector<std::filesystem::path>& classpath, MaybeInt jdkVersion)
    : m_finder(withSourcesOf(std::move(sources), classpath)), m_jdkVersion(jdkVersion) {}

const SourceShelf::Entry& SourceShelf::get(const std::string& package, const std::string& fileName, bool inJdk,
                                           const std::stop_token& stop) {
    auto found = m_files.find({package, fileName});
    if (found == m_files.end()) {
        found = m_files.emplace(std::pair(package, fileName), load(package, fileName, inJdk, stop)).first;
    }
    return found->second;
}

SourceShelf::Entry SourceShelf::load(const std::string& package, const std::string& fileName, bool inJdk,
                                     const std::stop_token& stop) {
    try {
        std::optional<QString> text = findSource(m_finder, package, fileName, stop);
        if (!text && inJdk) {
            if (!m_jdkFinder) {
                m_jdkFinder.emplace(jdkSources(m_jdkVersion));
            }
            text = findSource(*m_jdkFinder, package, fileName, stop);
        }
        if (text) {
            return {splitSource(fileName, std::move(*text))};
        }
    } catch (const Error& error) {
        return {.problem = absl::StrFormat("%s cannot be shown: %s.", fileName, error.what())};
    }
    if (!m_finder.problem().empty()) {
        return {.problem = absl::StrFormat("%s was not found, and %s.", fileName, m_finder.problem())};
    }
    const bool lacksZip = inJdk && m_jdkFinder->roots().empty();
    return {.problem = absl::StrFormat("%s is not among the sources%s.", fileName,
                                       lacksZip ? ", and the JDK's src.zip is not installed" : "")};
}

} // namespace jitlens
