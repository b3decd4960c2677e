#pragma once

#include <QTabBar>

namespace jitlens {

/// Shows or hides a tab. In Qt 6.4, a call that changes nothing would cancel the new layout that the one before needs.
inline void offerTab(QTabBar& tabs, int tab, bool offered) {
    if (offered != tabs.isTabVisible(tab)) {
        tabs.setTabVisible(tab, offered);
        tabs.updateGeometry();
    }
}

} // namespace jitlens
