#include "options.h"

#include <QDir>

namespace jitlens {
namespace {

void addPathList(CLI::App& command, const std::string& option, std::vector<std::filesystem::path>& paths,
                 const std::string& description) {
    const auto keep = [&paths](const std::vector<std::string>& given) { paths.assign(given.begin(), given.end()); };
    command.add_option_function<std::vector<std::string>>(option, keep, description)
        ->delimiter(QDir::listSeparator().toLatin1())
        ->allow_extra_args(false)
        ->type_name("PATH");
}

void addTimeLimit(CLI::App& command, const std::string& option, Filter& filter, Millis TimeRange::*limit,
                  const std::string& description) {
    const auto keep = [&filter, limit](double milliseconds) {
        TimeRange range = filter.time.value_or(TimeRange{Millis::zero(), Millis::max()});
        range.*limit = Millis(milliseconds);
        filter.time = range;
    };
    command.add_option_function<double>(option, keep, description)->type_name("MS");
}

} // namespace

void addInputs(CLI::App& command, std::vector<std::string>& inputs) {
    command.add_option("INPUT", inputs, "Files, folders, archives or snapshots; - for standard input")->required();
}

void addFilterOptions(CLI::App& command, Filter& filter) {
    command.add_option("--method", filter.methodText, "Only methods whose name holds this text, in any case");
    const auto keepTier = [&filter](int tier) { filter.tier = static_cast<Tier>(tier); };
    command.add_option_function<int>("--tier", keepTier, "Only this tier")->check(CLI::Range(1, 4));
    command.add_flag("--hide-jdk", filter.hideJdk, "Leave out the JDK's own classes");
    addTimeLimit(command, "--from", filter, &TimeRange::from, "Only from this moment of the run on");
    addTimeLimit(command, "--to", filter, &TimeRange::to, "Only up to this moment of the run");
}

void addQueryOptions(CLI::App& command, Query& query) {
    addFilterOptions(command, query.filter);
    const auto keepId = [&query](int id) { query.compileId = id; };
    command.add_option_function<int>("--id", keepId, "Only the compilation with this compile id")
        ->check(CLI::Range(0, std::numeric_limits<int>::max()).description(""));
    command.add_option("--metric", query.metric, "The metric, total or per-method figure to show");
}

void addCodePathOptions(CLI::App& command, CodePaths& paths) {
    addPathList(command, "--classpath", paths.classpath, "Folders and jars that hold the program's classes");
    addPathList(command, "--sources", paths.sources, "Folders, source jars and src.zip that hold its sources");
}

} // namespace jitlens
