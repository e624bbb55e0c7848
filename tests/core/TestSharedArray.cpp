#include "core/base/SharedArray.h"
#include "tests/support/Suite.h"

#include <random>

namespace bw {

class TestSharedArray : public QObject {
    Q_OBJECT
    using Small = SharedArray<int, 4>;

private slots:
    void copiesNeverSeeEachOthersChanges()
    {
        std::mt19937 random(3);
        std::vector<Small> arrays(1);
        std::vector<std::vector<int>> expected(1);
        for (int step = 0; step < 5000; ++step) {
            const std::size_t which = random() % arrays.size();
            if (step % 250 == 0) {
                arrays.push_back(step % 500 == 0 ? arrays[which] : Small(expected[which]));
                expected.push_back(expected[which]);
            } else if (step % 3 == 0 && !expected[which].empty()) {
                const auto at = static_cast<Index>(random() % expected[which].size());
                arrays[which].set(at, step);
                expected[which][at] = step;
            } else {
                arrays[which].append(step);
                expected[which].push_back(step);
            }
        }
        for (std::size_t which = 0; which < arrays.size(); ++which)
            QVERIFY(std::ranges::equal(arrays[which], expected[which]));
    }

    void aChangeCostsOneChunkAndIsFoundAgain()
    {
        SharedArray<int> before;
        before.growTo(100'000, 7);
        SharedArray<int> after = before;
        after.set(5000, 8);
        QCOMPARE(after.bytesBeyond(before) - before.bytesBeyond(before),
                 SharedArray<int>::ChunkSize * sizeof(int));

        after.append(9);
        std::vector<Index> changed;
        after.forEachDifference(before, [&](Index at) { changed.push_back(at); });
        QCOMPARE(changed, (std::vector<Index>{5000, 100'000}));
    }

    void equalityIsOfTheItems()
    {
        QVERIFY((Small{1, 2} == Small{1, 2}));
        QVERIFY((Small{1, 2} != Small{1, 3}));
        QVERIFY((Small{1, 2} != Small{1, 2, 0}));
    }
};

BW_SUITE(TestSharedArray);

} // namespace bw

#include "TestSharedArray.moc"
