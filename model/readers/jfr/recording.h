#pragma once

#include "core/vm_description.h"
#include "readers/jfr/compiler_events.h"
#include "readers/jfr/process_identity.h"
#include "readers/reader.h"

#include <map>
#include <set>

namespace jitlens::jfr {

/// Turns the chunks of one process, in any order, into a run.
class Recording {
public:
    explicit Recording(const ProcessIdentity& identity);

    const ProcessIdentity& identity() const { return m_identity; }
    void read(Chunk& chunk, const SourceInfo& source);
    void diagnose(const SourceInfo& source, Remark remark);
    RunPart finish();

private:
    /// Whether an event was on, by the recording's settings or because it occurs.
    struct Setting {
        bool enabled = false;
        bool statesThreshold = false;
        bool hasThreshold = false;
    };
    struct Collection {
        StringId kind;
        StringId cause;
        MaybeLong heapBefore;
        MaybeLong heapAfter;
        int pauses = 0;
    };
    struct Statistics {
        MaybeMillis at;
        MaybeLong compilations;
        MaybeLong failures;
        MaybeLong milliseconds;
    };
    struct Handler {
        std::string_view event;
        void (Recording::*read)(const Value&);
    };
    static std::span<const Handler> handlers();

    void readCompilation(const Value& event);
    void readPhase(const Value& event);
    void readInlining(const Value& event);
    void readFailure(const Value& event);
    void readTrap(const Value& event);
    void readSample(const Value& event);
    void readStatistics(const Value& event);
    void readCodeCache(const Value& event);
    void readCodeCacheFull(const Value& event);
    void readCollection(const Value& event);
    void readPause(const Value& event);
    void readHeap(const Value& event);
    void readVm(const Value& event);
    void readProperty(const Value& event);
    void readSetting(const Value& event);
    void readDataLoss(const Value& event);

    MaybeMillis startOf(const Value& event) const;
    MaybeMillis durationOf(const Value& event) const;
    StringId string(const Value& value);

    bool hidesCompilations() const;
    void finishPauses();
    void finishStatistics();
    void finishRecorded(bool compilationsHidden);

    ProcessIdentity m_identity;
    RunBuilder m_builder;
    MethodReader m_methods{m_builder};
    CompilerEvents m_events;
    std::set<std::int64_t> m_chunksRead;
    std::map<std::string_view, Setting> m_settings;
    absl::flat_hash_map<std::int32_t, Collection> m_collections;
    Statistics m_firstStatistics;
    Statistics m_lastStatistics;

    // Of the chunk being read.
    const Chunk* m_chunk = nullptr;
    SourceId m_source;
    Id<CodeCacheReading> m_reading;
    std::vector<StringId> m_heapsInReading;
    std::array<std::string, 2> m_scratch;
    VmDescription m_vm;
};

} // namespace jitlens::jfr
