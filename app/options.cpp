#include "options.h"

#include <jitlens/model/error.h>

#include <QDir>
#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>

namespace jitlens {
namespace {

MaybeInt parseDecimal(const std::string& text, int least, int most) {
    int number = 0;
    return absl::SimpleAtoi(text, &number) && number >= least && number <= most ? MaybeInt(number) : MaybeInt();
}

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
        if (!(range.from <= range.to)) {
            throw UsageError("--from and --to take milliseconds from the start of the run, the earlier first");
        }
        filter.time = range;
    };
    command.add_option_function<double>(option, keep, description)->type_name("MS");
}

} // namespace

std::vector<std::string> parserArguments(int argc, char** argv) {
    std::vector<std::string> arguments(argv + std::min(argc, 1), argv + argc);
    const bool runsProgram = !arguments.empty() && arguments.front() == "record";
    for (std::string& argument : arguments) {
        // CLI11 would take a file named "[a,b]" for a list of two.
        if (std::error_code missing; !runsProgram && argument.starts_with('[') && argument.ends_with(']') &&
                                     std::filesystem::exists(argument, missing)) {
            argument.insert(0, "./");
        }
    }
    std::ranges::reverse(arguments);
    return arguments;
}

CLI::Validator decimalIn(int least, int most) {
    const auto normalise = [least, most](std::string& text) -> std::string {
        const MaybeInt number = parseDecimal(text, least, most);
        if (!number) {
            return absl::StrFormat("%s is no whole number from %d to %d", text, least, most);
        }
        text = std::to_string(*number);
        return {};
    };
    return {normalise, ""};
}

void addCompileIdOption(CLI::App& command, MaybeInt& compileId, const std::string& description) {
    const auto keep = [&compileId](int id) { compileId = id; };
    command.add_option_function<int>("--id", keep, description)
        ->transform(decimalIn(0, std::numeric_limits<int>::max()));
}

void addSizeOption(CLI::App& command, std::optional<QSize>& size, int least, int most, const std::string& description) {
    const auto keep = [&size, least, most](const std::string& text) {
        const std::pair<std::string, std::string> sides =
            absl::StrSplit(text, absl::MaxSplits(absl::ByAnyChar("xX"), 1));
        const MaybeInt width = parseDecimal(sides.first, least, most);
        const MaybeInt height = parseDecimal(sides.second, least, most);
        if (!width || !height) {
            throw UsageError(absl::StrFormat("--size %s: give WIDTHxHEIGHT, each from %d to %d, such as 1280x720", text,
                                             least, most));
        }
        size = QSize(*width, *height);
    };
    command.add_option_function<std::string>("--size", keep, description)->type_name("WxH");
}

CLI::Option* addInputs(CLI::App& command, std::vector<std::string>& inputs) {
    return command.add_option("INPUT", inputs, "Files, folders, archives or snapshots; - for standard input")
        ->required();
}

void addFilterOptions(CLI::App& command, Filter& filter) {
    command.add_option("--method", filter.methodText, "Only methods whose name holds this text, in any case");
    const auto keepTier = [&filter](int tier) { filter.tier = static_cast<Tier>(tier); };
    command.add_option_function<int>("--tier", keepTier, "Only this tier")
        ->transform(decimalIn(1, 4))
        ->type_name("{1,2,3,4}");
    command.add_flag("--hide-jdk", filter.hideJdk, "Leave out the JDK's own classes");
    addTimeLimit(command, "--from", filter, &TimeRange::from, "Only from this moment of the run on");
    addTimeLimit(command, "--to", filter, &TimeRange::to, "Only up to this moment of the run");
}

void addQueryOptions(CLI::App& command, Query& query) {
    addFilterOptions(command, query.filter);
    addCompileIdOption(command, query.compileId, "Only the compilation with this compile id");
    command.add_option("--metric", query.metric, "The metric, total or per-method figure to show");
}

void addCodePathOptions(CLI::App& command, CodePaths& paths) {
    addPathList(command, "--classpath", paths.classpath, "Folders and jars that hold the program's classes");
    addPathList(command, "--sources", paths.sources, "Folders, source jars and src.zip that hold its sources");
}

} // namespace jitlens
