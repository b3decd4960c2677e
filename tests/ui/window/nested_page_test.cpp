#include "support/support.h"

#include <jitlens/ui/page.h>

#include <gtest/gtest.h>

namespace jitlens::test {
namespace {

class ScriptedPage : public Page {
public:
    ScriptedPage(Workspace& workspace, std::function<void()> onRefresh)
        : Page(workspace, "scripted", "Scripted", Aspect::Filter), m_onRefresh(std::move(onRefresh)) {}

protected:
    void build() override {}
    void refresh() override { m_onRefresh(); }

private:
    std::function<void()> m_onRefresh;
};

} // namespace

TEST(NestedPage, ATabThatIsAboutToBeLeftIsNotRefreshed) {
    Workspace workspace;
    workspace.addRuns(loadRuns(samplePath("hotspot/osr-jdk21.log.zst")));
    int refreshes = 0;
    auto* tab = new ScriptedPage(workspace, [&refreshes] { ++refreshes; });
    ScriptedPage page(workspace, [&] { tab->setVisible(!workspace.filter().hideJdk); });
    tab->setParent(&page);
    page.show();
    workspace.settle();
    ASSERT_EQ(refreshes, 1);

    page.hide();
    workspace.setFilter({.hideJdk = true});
    page.show();
    workspace.settle();
    EXPECT_EQ(refreshes, 1);
}

} // namespace jitlens::test
