#pragma once

#include "file_finder.h"

#include <jitlens/model/method_code.h>

namespace jitlens {

/// The source files of one run, each read once.
class SourceShelf {
public:
    /// After `sources` come the folders of the class path and each "NAME-sources.jar" beside one of its jars.
    SourceShelf(std::vector<std::filesystem::path> sources, const std::vector<std::filesystem::path>& classpath,
                MaybeInt jdkVersion);

    struct Entry {
        std::shared_ptr<const SourceFile> file;
        std::string problem; ///< a sentence, if there is no file
    };

    /// `inJdk`: whether the JDK's src.zip may have it, should the sources not.
    const Entry& get(const std::string& package, const std::string& fileName, bool inJdk, const std::stop_token& stop);

private:
    Entry load(const std::string& package, const std::string& fileName, bool inJdk, const std::stop_token& stop);

    FileFinder m_finder;
    std::optional<FileFinder> m_jdkFinder;
    MaybeInt m_jdkVersion;
    std::map<std::pair<std::string, std::string>, Entry> m_files;
};

} // namespace jitlens
