#include <jitlens/ui/widgets.h>

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QFontDatabase>
#include <QLabel>
#include <QPushButton>

namespace jitlens {

Notice::Notice() : m_sentence(makeLabel({}, TextRole::Muted)), m_flags(makeLabel({})), m_flagBox(new QFrame) {
    m_sentence->setAlignment(Qt::AlignCenter);
    m_flags->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    m_flags->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_flags->setMinimumWidth(1);
    auto* copy = new QPushButton("Copy");
    copy->setObjectName("copyFlags");
    copy->setAccessibleName("Copy the JVM flags");
    connect(copy, &QPushButton::clicked, this,
            [this] { QApplication::clipboard()->setText(m_flags->text().replace('\n', ' ')); });

    m_flagBox->setObjectName("flagBox");
    auto* box = new QHBoxLayout(m_flagBox);
    box->setContentsMargins(10, 6, 6, 6);
    box->setSpacing(12);
    box->addWidget(m_flags, 1);
    box->addWidget(copy);

    auto* layout = new QVBoxLayout(this);
    layout->addStretch();
    layout->addWidget(m_sentence);
    layout->addWidget(m_flagBox, 0, Qt::AlignHCenter);
    layout->addStretch();
}

void Notice::setNotice(const NotRecorded& why) {
    m_sentence->setText(toQt(why.sentence));
    // One flag to a line: wrapping would break a flag at its hyphens.
    m_flags->setWordWrap(false);
    m_flags->setText(toQt(why.flags).replace(" -", "\n-"));
    m_flagBox->setVisible(!why.flags.empty());
}

} // namespace jitlens
