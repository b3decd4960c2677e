#pragma once

#include <jitlens/model/run.h>

namespace jitlens {

/// The options of a JVM's command line that tune it, without paths. Properties, agents and command strings may hold
/// secrets and are dropped, so readers pass every command line through this before any of it enters a run.
std::vector<std::string> tuningFlags(std::string_view jvmArguments);

/// The main class or the jar's file name from a Java command, without folders and program arguments.
std::string mainClassOf(std::string_view javaCommand);

/// The last value given for an -XX flag or a -D property, by its name: "200", or "true" and "false" for + and -.
std::optional<std::string_view> flagValue(const Run& run, std::string_view name);

/// 8 for "25.472-b08", which is how JDK 8's VM names itself; 17 for "17.0.15+6".
MaybeInt jdkFeatureVersion(const Run& run);

} // namespace jitlens
