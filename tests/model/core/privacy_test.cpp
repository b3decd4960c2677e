#include <jitlens/model/vm_flags.h>

#include <gmock/gmock.h>

namespace jitlens {

TEST(Privacy, OnlyTuningFlagsAreKept) {
    EXPECT_THAT(
        tuningFlags(
            "-Dpassword=hunter2 -javaagent:/opt/a.jar=key=1 -XX:OnError=curl -u me:pw x -XX:LogFile=/home/me/x.log "
            "-Xmx2g -XX:-TieredCompilation -XX:FreqInlineSize=200 -XX:CompileThresholdScaling=0.1 --add-opens=a/b=c "
            "-XX:CompileCommand=dontinline java/lang/String.length -Dgraal.MetricsFile=/home/my runs/m.csv "
            "-Djdk.graal.DumpPath=/home/me/secret -Xlog:gc:file=/home/me/gc.log -XX:HeapDumpPath=12345 -Xbatch"),
        testing::ElementsAre("-Xmx2g", "-XX:-TieredCompilation", "-XX:FreqInlineSize=200",
                             "-XX:CompileThresholdScaling=0.1", "-XX:CompileCommand=dontinline java/lang/String.length",
                             "-Dgraal.MetricsFile=m.csv", "-Xbatch"));
}

TEST(Privacy, TheFlagsInACommandAreNotTheJvms) {
    using testing::ElementsAre;
    EXPECT_THAT(tuningFlags("-Xms1g -XX:OnError=java -Xmx64m -Dkey=1 -XX:+UseSerialGC -jar report.jar %p -Xbatch"),
                ElementsAre("-Xms1g", "-Xbatch"));
    EXPECT_THAT(tuningFlags("-XX:OnOutOfMemoryError=java -Xint -XX:MaxInlineSize=1 Restart -Xmx2g"),
                ElementsAre("-Xmx2g"));
    EXPECT_THAT(tuningFlags("-XX:OnOutOfMemoryError=kill -9 %p -Xmx2g -Dname=my app -XX:OnStackReplacePercentage=90 "
                            "-javaagent:/my agents/a.jar -XX:OnError=kill -9 %p"),
                ElementsAre("-Xmx2g", "-XX:OnStackReplacePercentage=90"));
    EXPECT_THAT(tuningFlags("-XX:OnError=a -Xmx4g -XX:MaxInlineLevel=20 exit -Xss1m -Dapp.name=My App - prod"),
                ElementsAre("-Xmx4g", "-XX:MaxInlineLevel=20", "-Xss1m"));
}

TEST(Privacy, TheMainClassHasNoFolderAndNoArguments) {
    EXPECT_EQ(mainClassOf("com.acme.Main --token abc other.jar"), "com.acme.Main");
    EXPECT_EQ(mainClassOf("jdk.compiler/com.sun.tools.javac.Main -d out"), "com.sun.tools.javac.Main");
    EXPECT_EQ(mainClassOf("/home/me/app.jar secret"), "app.jar");
    EXPECT_EQ(mainClassOf("C:\\Program Files\\Acme Corp\\app.jar secret"), "app.jar");
    EXPECT_EQ(mainClassOf("client work/app.jar secret"), "app.jar");
    EXPECT_EQ(mainClassOf("/home/my folder/launcher secret"), "");
}

} // namespace jitlens
