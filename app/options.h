#pragma once

#include <jitlens/model/query.h>

#include <CLI/CLI.hpp>

// Options that several commands take.
namespace jitlens {

void addInputs(CLI::App& command, std::vector<std::string>& inputs);

/// --method, --tier, --hide-jdk, --from and --to.
void addFilterOptions(CLI::App& command, Filter& filter);

/// The filter's options, --id and --metric.
void addQueryOptions(CLI::App& command, Query& query);

/// --classpath and --sources.
void addCodePathOptions(CLI::App& command, CodePaths& paths);

/// An option whose value is one of the names. The first is the default.
template <class Choice>
void addChoice(CLI::App& command, const std::string& option, Choice& choice,
               const std::vector<std::pair<std::string, Choice>>& choices, const std::string& description) {
    std::vector<std::string> names;
    names.reserve(choices.size());
    for (const auto& each : choices) {
        names.push_back(each.first);
    }
    choice = choices.front().second;
    const auto choose = [&choice, choices](const std::string& name) {
        choice = std::ranges::find(choices, name, &std::pair<std::string, Choice>::first)->second;
    };
    command.add_option_function<std::string>(option, choose, description)->check(CLI::IsMember(names));
}

} // namespace jitlens
