#include <jitlens/ui/widgets.h>

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QFontDatabase>
#include <QLabel>
#include <QPushButton>
#include <QTimer>

namespace jitlens {

Notice::Notice(Qt::Orientation orientation)
    : m_sentence(new Sentences(QPalette::PlaceholderText)), m_flags(makeLabel({})), m_orientation(orientation) {
    auto* copy = new QPushButton("Copy flags");
    m_copy = copy;
    copy->setObjectName("copyFlags");
    connect(copy, &QPushButton::clicked, this, [this, copy] {
        QApplication::clipboard()->setText(m_flags->text().replace('\n', ' '));
        copy->setText("Copied");
        QTimer::singleShot(std::chrono::seconds(2), copy, [copy] { copy->setText("Copy flags"); });
    });
    m_flags->setWordWrap(false);
    m_flags->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_flags->setMinimumWidth(1);

    auto* layout =
        new QBoxLayout(orientation == Qt::Vertical ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight, this);
    layout->setSpacing(8);
    layout->addWidget(m_sentence, orientation == Qt::Horizontal ? 1 : 0);
    layout->addWidget(m_flags, 0, Qt::AlignCenter);
    layout->addWidget(copy, 0, Qt::AlignCenter);
    if (orientation == Qt::Vertical) {
        m_sentence->setAlignment(Qt::AlignCenter);
        layout->insertStretch(0);
        layout->addStretch();
    } else {
        layout->setContentsMargins(7, 2, 4, 2);
    }
    setNotice({});
}

void Notice::setNotice(const NotRecorded& why) {
    m_sentence->setSentences(toQt(why.sentence));
    const bool showsFlags = !why.flags.empty() && m_orientation == Qt::Vertical;
    if (showsFlags) {
        m_flags->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    }
    // One flag to a line: wrapping would break a flag at its hyphens.
    m_flags->setText(toQt(why.flags).replace(" -", "\n-"));
    m_flags->setVisible(showsFlags);
    m_copy->setToolTip(plainToolTip(m_flags->text()));
    m_copy->setVisible(!why.flags.empty());
}

} // namespace jitlens
