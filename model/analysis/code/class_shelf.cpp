#include "class_shelf.h"

#include "jdk.h"
#include "readers/input/text.h"

#include <jitlens/model/error.h>

#include <absl/strings/str_format.h>

#include <algorithm>

namespace jitlens {
namespace {

/// How well a file serves as the class at `wanted`, highest best; none if it cannot. It may lie deeper than the root,
/// as in a project's folder or a Spring Boot jar, and a multi-release jar's newest fitting version comes first.
MaybeInt classFileRank(std::string_view path, const std::string& wanted, MaybeInt jdkVersion) {
    if (path == wanted) {
        return 0;
    }
    if (!path.ends_with("/" + wanted)) {
        return {};
    }
    if (takePrefix(path, "META-INF/versions/")) {
        const MaybeInt version = takeInteger(path);
        return version <= jdkVersion ? version : MaybeInt();
    }
    return -static_cast<int>(std::ranges::count(path, '/'));
}

} // namespace

ClassShelf::ClassShelf(const std::vector<std::filesystem::path>& classpath, MaybeInt jdkVersion)
    : m_finder(classpath), m_jdkVersion(jdkVersion) {}

const ClassShelf::Entry& ClassShelf::get(const std::string& className, bool inJdk, const std::stop_token& stop) {
    auto found = m_classes.find(className);
    if (found == m_classes.end()) {
        found = m_classes.emplace(className, load(className, inJdk, stop)).first;
    }
    return found->second;
}

ClassShelf::Entry ClassShelf::load(const std::string& className, bool inJdk, const std::stop_token& stop) {
    if (contains(className, "/") || contains(className, "$$Lambda") || contains(className, ".LambdaForm$")) {
        return {.problem = "The JVM generated this class while it ran, so there is no class file."};
    }
    try {
        if (std::optional<ClassListing> listing = fromClasspath(className, stop)) {
            return {std::move(*listing)};
        }
        if (inJdk) {
            ClassListing listing = parseClassListing(Jdk::find(m_jdkVersion).listOwnClass(className, stop));
            if (listing.name == className) {
                return {std::move(listing), true};
            }
        }
    } catch (const Error& error) {
        return {.problem = absl::StrFormat("%s cannot be listed: %s.", className, error.what())};
    }
    if (!m_finder.problem().empty()) {
        return {.problem = absl::StrFormat("%s was not found, and %s.", className, m_finder.problem())};
    }
    return {.problem = absl::StrFormat("%s is not %son the class path.", className, inJdk ? "in the JDK or " : "")};
}

std::optional<ClassListing> ClassShelf::fromClasspath(const std::string& className, const std::stop_token& stop) {
    std::string wanted = className;
    std::ranges::replace(wanted, '.', '/');
    wanted += ".class";
    const auto rank = [&](const FoundFile& file) { return classFileRank(file.path, wanted, m_jdkVersion); };
    std::optional<ClassListing> result;
    m_finder.find(wanted.substr(wanted.rfind('/') + 1), stop, [&](std::vector<FoundFile> files) {
        std::erase_if(files, [&](const FoundFile& file) { return !rank(file); });
        std::ranges::stable_sort(files, std::greater(), rank);
        for (const FoundFile& file : files) {
            ClassListing listing = parseClassListing(Jdk::find({}).listClassFile(FileFinder::read(file), stop));
            if (listing.name.empty()) {
                throw Error("javap printed no class");
            }
            if (listing.name == className) {
                result = std::move(listing);
                break;
            }
        }
        return result.has_value();
    });
    return result;
}

} // namespace jitlens
