#pragma once

#include <jitlens/model/units.h>

#include <filesystem>
#include <stop_token>

namespace jitlens {

/// An installed JDK, used for its javap and its own classes and sources.
class Jdk {
public:
    /// The one in JAVA_HOME, or else on the path. If that is not the feature version asked for and one that is has been
    /// installed in a usual place, it is that one. Throws Error if there is none.
    static Jdk find(MaybeInt version);

    MaybeInt version() const;
    /// Its src.zip; none if that is not installed.
    std::optional<std::filesystem::path> sources() const;

    /// What javap prints for the bytes of a class file. Both throw Error and Cancelled.
    std::string listClassFile(std::string_view bytes, const std::stop_token& stop) const;
    /// What javap prints for one of the JDK's own classes; empty if it has none of that name.
    std::string listOwnClass(std::string_view name, const std::stop_token& stop) const;

private:
    explicit Jdk(std::filesystem::path javap) : m_javap(std::move(javap)) {}
    std::filesystem::path home() const { return m_javap.parent_path().parent_path(); }

    std::filesystem::path m_javap;
};

} // namespace jitlens
