cmake_minimum_required(VERSION 3.22)
project(my_scheduler_tests LANGUAGES CXX)

find_package(ykchaos REQUIRED)
find_package(GTest REQUIRED)

add_executable(preemption_test preemption_test.cc)
target_link_libraries(preemption_test PRIVATE ykchaos::sim GTest::gtest_main)

enable_testing()
add_test(NAME preemption_test COMMAND preemption_test)
