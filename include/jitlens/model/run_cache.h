#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <typeindex>

namespace jitlens {

/// Indexes derived from a run, one of each type. A copy starts empty, as the indexes point into their own run.
class RunCache {
public:
    RunCache() = default;
    RunCache(const RunCache& /*other*/) noexcept {}
    RunCache& operator=(const RunCache& other) noexcept {
        if (this != &other) {
            m_slots.clear();
        }
        return *this;
    }
    ~RunCache() = default;

    template <class Index, class Owner>
    const Index& get(const Owner& owner) const {
        Slot& slot = slotFor(typeid(Index));
        std::call_once(slot.made, [&] { slot.index = std::make_shared<const Index>(owner); });
        return *static_cast<const Index*>(slot.index.get());
    }

private:
    struct Slot {
        std::once_flag made;
        std::shared_ptr<const void> index;
    };

    Slot& slotFor(std::type_index type) const {
        const std::lock_guard lock(m_mutex);
        return m_slots[type];
    }

    mutable std::mutex m_mutex;
    mutable std::map<std::type_index, Slot> m_slots;
};

} // namespace jitlens
