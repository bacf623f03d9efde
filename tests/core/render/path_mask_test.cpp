#include "core/render/path_mask.h"

#include "tests/support/harness.h"

#include <QDir>

namespace npulens {

TEST(PathMasks, HomeFoldersBecomeATilde) {
    const PathMask mask;
    for (const QString home :
         {"/home/ann", "/home/ann.lee-2", "/home/张三", "/Users/Ann Lee", "/root", "/var/root", "/home2/ann",
          "/mnt/nfs/home/ann", "/mnt/c/Users/ann", "C:/Users/Ann Lee", "../../home/ann"})
        EXPECT_EQ(mask("at " + home + "/a/home/b.py(3): f\n没有" + home + "/c"), "at ~/a/home/b.py(3): f\n没有~/c");
    EXPECT_EQ(mask(R"(c:\users\Ann Lee\a.py(3): f)"), R"(~\a.py(3): f)");
    EXPECT_EQ(mask("PATH=/bin:/home/ann:/root, file:///home/ann/a"), "PATH=/bin:~:~, file://~/a");
    EXPECT_EQ(mask(QDir::homePath() + "/a"), "~/a");
    EXPECT_EQ(PathMask::none()("/home/ann/a"), "/home/ann/a");
}

TEST(PathMasks, OtherTextStays) {
    for (const QString text :
         {"/rootfs/a.py", "/root.py(1): f", "/home/a.py(1): f", "/homework/a/b.py", "model/root/a",
          "/app/home/views.py", "https://example.org/home/ann/a", "/usr/lib/python3/torch/home/a/b.py", "GB/s"})
        EXPECT_EQ(PathMask()(text), text);
}

TEST(PathMasks, OwnPathsKeepTheirLastName) {
    const PathMask mask({"/srv/team (a)/job/", "/data", "/home/ann", "../secret/rules"});
    EXPECT_EQ(mask("In /srv/team (a)/job/rank0/a.csv and /srv/team (a)/job."), "In job/rank0/a.csv and job.");
    EXPECT_EQ(mask("/data/home/bob/a.py /home/ann/b.py /database/c.py"), "~/a.py ~/b.py /database/c.py");
    EXPECT_EQ(mask("../secret/rules/a.yaml"), "rules/a.yaml");
}

} // namespace npulens
