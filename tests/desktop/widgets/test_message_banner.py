"""The timeout of the message banner."""


def test_a_temporary_message_hides_after_its_timeout_and_a_normal_one_stays(driver):
    banner = driver.window.banner
    banner.hide_timer.setInterval(1)
    banner.show_temporary_message("Done.")
    driver.wait_until(banner.isHidden)
    banner.show_temporary_message("Done.")
    banner.show_message("The disk is full.")
    driver.qtbot.wait(20)
    assert banner.isVisible()
