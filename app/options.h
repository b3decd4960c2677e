#pragma once

#include <jitlens/model/query.h>

#include <CLI/CLI.hpp>
#include <QSize>
#include <absl/strings/str_format.h>

// Options that several commands take.
namespace jitlens {

/// The program's arguments as `CLI::App::parse` takes them.
std::vector<std::string> parserArguments(int argc, char** argv);

/// For `transform`: a decimal number in this range. CLI11 itself would read 010 as 8.
CLI::Validator decimalIn(int least, int most);

CLI::Option* addInputs(CLI::App& command, std::vector<std::string>& inputs);

/// --id.
void addCompileIdOption(CLI::App& command, MaybeInt& compileId, const std::string& description);

/// --size WxH, with each side in this range.
void addSizeOption(CLI::App& command, std::optional<QSize>& size, int least, int most, const std::string& description);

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

/// The tables or the charts, one to a line, for --help.
template <class View>
std::string listOfViews(const std::vector<View>& views) {
    std::string text;
    for (const View& view : views) {
        absl::StrAppendFormat(&text, "  %-24s %s\n", view.name, view.description);
    }
    return text;
}

} // namespace jitlens
