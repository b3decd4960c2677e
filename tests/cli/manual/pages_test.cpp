#include "cli/manual/manual.h"

#include <gmock/gmock.h>

namespace jitlens::test {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> manualPages() {
    std::vector<std::string> pages = {"README.md"};
    for (const auto& entry : fs::directory_iterator(sourceFolder() / "docs")) {
        if (entry.path().extension() == ".md") {
            pages.push_back("docs/" + entry.path().filename().string());
        }
    }
    std::ranges::sort(pages);
    return pages;
}

using ManualPage = testing::TestWithParam<std::string>;

} // namespace

TEST_P(ManualPage, ItsCommandsWork) {
    const TempFolder folder;
    const ProcessResult result = runAsInManual(folder, blocksIn(GetParam(), "sh"));
    EXPECT_EQ(result.status, 0) << result.err;
}

TEST_P(ManualPage, ItsLinksLeadToFiles) {
    for (const std::string& target : matchesIn(GetParam(), R"(\]\((?!https?:)([^)#]+))")) {
        EXPECT_TRUE(fs::exists((sourceFolder() / GetParam()).parent_path() / target)) << target;
    }
}

INSTANTIATE_TEST_SUITE_P(Manual, ManualPage, testing::ValuesIn(manualPages()), [](const auto& page) {
    return QString::fromStdString(fs::path(page.param).stem().string()).replace('-', '_').toStdString();
});

} // namespace jitlens::test
