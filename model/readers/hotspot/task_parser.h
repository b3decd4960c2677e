#pragma once

#include "readers/hotspot/inlining_tree.h"

namespace jitlens::hotspot {

/// Parses the tasks of one block after another, on one thread. A task needs nothing from outside itself, which is what
/// lets blocks be parsed side by side.
class TaskParser {
public:
    void parse(Block& block);

private:
    enum class Chain : std::uint8_t { None, LateInline, Elimination };

    /// False if the block ended in it.
    bool parseTask(TagScanner& tag);
    void readHeader(const TagScanner& tag);
    /// False for a tag that ends the task.
    bool readElement(TagScanner& tag);
    bool readEndTag(TagScanner& tag);
    bool readRareElement(TagScanner& tag);

    void readCall(const TagScanner& tag);
    void readPlantedTrap(const TagScanner& tag);
    void readParse(const TagScanner& tag);
    void readParseDone(const TagScanner& tag);
    void readPhase(const TagScanner& tag);
    void readPhaseDone(const TagScanner& tag);
    void readDone(const TagScanner& tag);
    void beginChain(const TagScanner& tag, Chain kind);
    void endChain();
    void checkGap(std::size_t tagStart);

    TaskNames::Callee callee(const TagScanner& tag);
    void noteDamage(Damage kind, std::size_t offset);
    static void requireShallow(std::size_t depth);

    TaskNames m_names;
    InliningTree m_tree;
    Block* m_block = nullptr;
    ParsedTask* m_task = nullptr;

    std::vector<PhaseId> m_openPhases;
    bool m_attemptFailed = false;
    bool m_ranOn = false; ///< damage has taken the task's end and the next one's start, which numbers things anew
    std::string_view m_failure;
    MaybeMillis m_parseStart;
    std::size_t m_lastTornTag = 0;

    Chain m_chainKind = Chain::None;
    std::vector<InliningTree::ChainFrame> m_chain;
    TaskNames::Callee m_lateCallee;
    MaybeLong m_lateId;
    Annotation m_elimination;
};

} // namespace jitlens::hotspot
