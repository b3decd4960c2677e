#pragma once

#include "class_listing.h"
#include "file_finder.h"

namespace jitlens {

/// The classes of one run, each listed by javap once.
class ClassShelf {
public:
    ClassShelf(const std::vector<std::filesystem::path>& classpath, MaybeInt jdkVersion);

    struct Entry {
        ClassListing listing;
        bool fromJdk = false;
        std::string problem; ///< a sentence, if there is no listing
    };

    /// `inJdk`: whether the JDK may have it, should the class path not.
    const Entry& get(const std::string& className, bool inJdk, const std::stop_token& stop);
    std::vector<std::filesystem::path> classpath() const { return m_finder.roots(); }

private:
    Entry load(const std::string& className, bool inJdk, const std::stop_token& stop);
    std::optional<ClassListing> fromClasspath(const std::string& className, const std::stop_token& stop);

    FileFinder m_finder;
    MaybeInt m_jdkVersion;
    std::map<std::string, Entry> m_classes;
};

} // namespace jitlens
